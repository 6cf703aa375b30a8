-- main.bas for LÖVE. The arguments are the frames, and 1 for stars. LÖVE fills only convex polygons,
-- so the star is cut into triangles, once.
function love.run()
  local frames, concave = tonumber(arg[2]), tonumber(arg[3])
  local count, points, frame = 6 + concave * 4, {}, 0
  for i = 0, count - 1 do
    local reach, angle = 16 - concave * 9 * (i % 2), i * 2 * math.pi / count
    points[i * 2 + 1], points[i * 2 + 2] = math.cos(angle) * reach, math.sin(angle) * reach
  end
  local pieces = concave == 1 and love.math.triangulate(points) or {points}
  local graphics = love.graphics
  return function()
    love.event.pump()
    graphics.clear(0, 0, 0)
    for n = 0, 999 do
      graphics.origin()
      graphics.translate((n * 37 + frame) % 640, n * 91 % 360)
      graphics.rotate(math.rad(n + frame))
      graphics.setColor(n % 7 / 6, n % 5 / 4, 1, 0.8)
      for _, piece in ipairs(pieces) do graphics.polygon("fill", piece) end
    end
    graphics.present()
    frame = frame + 1
    if frame == frames then return 0 end
  end
end
