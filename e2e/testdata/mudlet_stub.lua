-- Stands in for the part of Mudlet's API that clients/mudlet.lua uses, and
-- prints what the script does to the gauges and the map.

local handlers, rooms, areas, areaNames = {}, {}, {}, {}
gmcp = { Char = {}, Room = {}, Comm = { Channel = {} }, Catacomb = {} }

local Gauge = {}
Geyser = { Gauge = Gauge }
function Gauge:new(gauge) return setmetatable(gauge, { __index = Gauge }) end
function Gauge:setValue(value, most, text)
  assert(type(value) == "number" and most > 0)
  print(self.name .. ": " .. text)
end
function Gauge:show() end
function Gauge:hide() end
function setBorderBottom() end
function send(command) print("typed " .. command) end
function sendGMCP(message) print("sent " .. message) end

function registerAnonymousEventHandler(event, handler)
  table.insert(handlers, { event, handler })
  return #handlers
end
function killAnonymousEventHandler(id) handlers[id] = {} end
function raiseEvent(event, ...)
  for _, h in ipairs(handlers) do
    if h[1] == event then h[2](event, ...) end
  end
end

function getAreaTable() return areas end
function addAreaName(name)
  assert(not areas[name])
  table.insert(areaNames, name)
  areas[name] = #areaNames
  return #areaNames
end
function roomExists(id) return rooms[id] ~= nil end
function addRoom(id)
  assert(id > 0 and id < 2 ^ 31 and not rooms[id])
  rooms[id] = {}
end
function setRoomArea(id, area) rooms[id].area = assert(areaNames[area]) end
function setRoomName(id, name) rooms[id].name = name end
function setRoomCoordinates(id, x, y, z) rooms[id].at = { x + 0, y + 0, z + 0 } end
function getRoomCoordinates(id) return unpack(rooms[id].at) end
function setExitStub(id, way, on) assert(rooms[id] and way and type(on) == "boolean") end
function setExit(from, to, way) print(rooms[from].name .. " " .. way .. " to " .. rooms[to].name) end
function centerview(id)
  local room = rooms[id]
  print(string.format("at %s in %s (%d %d %d)", room.name, room.area, unpack(room.at)))
end
