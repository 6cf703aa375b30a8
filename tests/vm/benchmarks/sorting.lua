local primes
for _ = 1, 5 do
  local struck = {}
  for n = 1, 1000000 do struck[n] = 0 end
  primes = 0
  for n = 2, 1000000 do
    if struck[n] == 0 then
      primes = primes + 1
      for k = n * n, 1000000, n do struck[k] = 1 end
    end
  end
end
local a = {}
for i = 1, 5000 do a[i] = i * 7919 % 10007 end
for i = 2, #a do
  local v, j = a[i], i - 1
  while j >= 1 and a[j] > v do a[j + 1] = a[j]; j = j - 1 end
  a[j + 1] = v
end
print(primes .. " " .. a[2501])
