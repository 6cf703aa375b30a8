local side, wall, total, steps, queue = 200, {}, 0
for y = 0, side - 1 do
  wall[y + 1] = {}
  for x = 0, side - 1 do wall[y + 1][x + 1] = (x * 7 + y * 13) % 11 == 0 end
end
local function visit(x, y, far)
  if x < 0 or y < 0 or x >= side or y >= side then return end
  if wall[y + 1][x + 1] or steps[y * side + x] then return end
  steps[y * side + x] = far
  queue[#queue + 1] = y * side + x
end
for _ = 1, 20 do
  steps, queue = {}, {}
  local head = 1
  visit(1, 0, 0)
  while head <= #queue do
    local cell = queue[head]
    head = head + 1
    local x, y, far = cell % side, math.floor(cell / side), steps[cell] + 1
    visit(x + 1, y, far); visit(x - 1, y, far); visit(x, y + 1, far); visit(x, y - 1, far)
    total = total + far
  end
end
print(total)
