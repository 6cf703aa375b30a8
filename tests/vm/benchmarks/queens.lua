local size, column, rising, falling = 11, {}, {}, {}
for i = 1, 2 * size do column[i], rising[i], falling[i] = 0, 0, 0 end
local function place(row)
  if row > size then return 1 end
  local found = 0
  for c = 1, size do
    if column[c] == 0 and rising[row + c] == 0 and falling[row - c + size] == 0 then
      column[c], rising[row + c], falling[row - c + size] = 1, 1, 1
      found = found + place(row + 1)
      column[c], rising[row + c], falling[row - c + size] = 0, 0, 0
    end
  end
  return found
end
print(place(1) + place(1) + place(1))
