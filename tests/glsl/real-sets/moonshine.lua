-- Runs one of moonshine's effects on a stand-in for LÖVE, and prints the shaders that it makes:
-- each one's code, a line with %%, a line for each uniform that it was sent, and a line with %%%%.
local folder, name = ...
package.path = folder .. "/../?.lua;" .. folder .. "/../?/init.lua"
unpack = table.unpack

local anything = {}
setmetatable(anything, {__index = function() return anything end, __call = function() return anything end})
local function number(value) return function() return value end end
local function lenient(fields) return setmetatable(fields, {__index = anything}) end

local shaders = {}
local function flatten(value, out)
  if type(value) == "number" then out[#out + 1] = value end
  for _, part in ipairs(type(value) == "table" and not getmetatable(value) and value or {}) do flatten(part, out) end
  return out
end
local function new_shader(code)
  local shader = {code = code, sent = {}}
  function shader:send(uniform, ...) self.sent[uniform] = flatten({...}, {}) end
  shaders[#shaders + 1] = shader
  return shader
end
local function new_image() return lenient{getWidth = number(128), getHeight = number(64)} end
love = lenient{
  graphics = lenient{newShader = new_shader, getWidth = number(128), getHeight = number(64), newImage = new_image},
  image = lenient{newImageData = new_image},
  math = {random = number(0.25)},
  timer = {getTime = number(1.5)},
}

local effect = require("moonshine").effects[name]()
if effect.draw then effect.draw(function() return anything, anything end) end
for _, shader in ipairs(shaders) do
  if next(shader.sent) then
    print(shader.code .. "\n%%")
    for uniform, numbers in pairs(shader.sent) do print(uniform, table.concat(numbers, " ")) end
    print("%%%%")
  end
end
