local birds, near, sqrt = {}, 0, math.sqrt
for i = 1, 200 do birds[i] = {x = i * 37 % 320, y = i * 91 % 240, vx = i % 5 - 2, vy = i % 3 - 1} end
for _ = 1, 60 do
  for i = 1, #birds do
    local bird, px, py = birds[i], 0, 0
    for k = 1, #birds do
      local other = birds[k]
      local dx, dy = bird.x - other.x, bird.y - other.y
      local distance = sqrt(dx * dx + dy * dy)
      if distance < 40 then
        if distance > 0 then px, py = px + dx / distance, py + dy / distance end
        near = near + 1
      end
    end
    bird.vx, bird.vy = bird.vx * 0.5 + px / 8, bird.vy * 0.5 + py / 8
    bird.x, bird.y = bird.x + bird.vx, bird.y + bird.vy
  end
end
print(near)
