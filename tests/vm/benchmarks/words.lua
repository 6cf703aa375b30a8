local counts, kinds, total = {}, 0, 0
for i = 1, 60000 do
  local line = ""
  for k = 1, 6 do
    line = line .. string.char(97 + (i * k) % 26) .. string.char(97 + (i + k) % 23) .. k .. " "
  end
  for word in line:gmatch("[^ ]+") do
    local key = word:sub(1, 2):upper()
    if counts[key] then counts[key] = counts[key] + 1 else counts[key] = 1; kinds = kinds + 1 end
    total = total + word:sub(2, 2):byte() + (word:find("a", 1, true) or 0)
  end
end
print(kinds .. " " .. total)
