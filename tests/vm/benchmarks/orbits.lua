local total, sin, cos, sqrt, abs, atan2 = 0, math.sin, math.cos, math.sqrt, math.abs, math.atan2 or math.atan
for i = 1, 1500000 do
  local angle = i * 0.001
  local x, y = cos(angle) * 80, sin(angle * 3) * 60
  total = total + sqrt(x ^ 2 + y ^ 2) + abs(x) ^ 3 / 1e6
  if i % 8 == 0 then total = total + atan2(y, x) + (i / 1e6) ^ 1.5 end
end
print(math.floor(total / 100))
