-- Gauges and a mapper for Catacomb. Paste this into a new script in Mudlet's
-- editor, and remove the generic_mapper package, which would map as well.

mudlet = mudlet or {}
mudlet.mapper_script = true
catacomb = catacomb or {}

local health = Geyser.Gauge:new({ name = "catacomb.health", x = "1%", y = -28, width = "48%", height = 24, color = "#3c7a4a" })
local enemy = Geyser.Gauge:new({ name = "catacomb.enemy", x = "51%", y = -28, width = "48%", height = 24, color = "#a84444" })
enemy:hide()
setBorderBottom(32)

local function showVitals()
  local v = gmcp.Char.Vitals
  -- A realm's rules choose its gauges. Each comes as ID and maxID.
  local gauges = {}
  for id, value in pairs(v) do
    if id ~= "hp" and type(value) == "number" and type(v["max" .. id]) == "number" then
      table.insert(gauges, string.format(", %s %d/%d", id, value, v["max" .. id]))
    end
  end
  table.sort(gauges)
  local others = table.concat(gauges)
  local rest = string.format("gold %d", v.gold)
  if v.level then
    local goal = v.nextxp > 0 and string.format("/%d", v.nextxp) or ""
    rest = string.format("level %d, XP %d%s, coins %d", v.level, v.xp, goal, v.coins)
  end
  if v.maxhp == 0 then
    health:setValue(0, 1, others:sub(3))
    return
  end
  health:setValue(v.hp, v.maxhp, string.format("Health %d/%d%s, %s", v.hp, v.maxhp, others, rest))
end

local function showEnemy()
  local foe
  for _, other in ipairs(gmcp.Catacomb.Status.enemies or {}) do
    if not foe or other.targeted then
      foe = other
    end
  end
  if not foe then
    enemy:hide()
    return
  end
  local words = string.format("%s %d/%d", foe.name, foe.health, foe.max_health)
  if foe.plan then
    words = words .. " " .. foe.plan .. (foe.dangerous and "!" or "")
  end
  local label = words:gsub("&", "&amp;"):gsub("<", "&lt;") -- it is HTML
  enemy:setValue(foe.health, foe.max_health, label)
  enemy:show()
end

local steps = {
  n = { 0, 1, 0 }, s = { 0, -1, 0 }, e = { 1, 0, 0 }, w = { -1, 0, 0 }, u = { 0, 0, 1 }, d = { 0, 0, -1 },
  ne = { 1, 1, 0 }, nw = { -1, 1, 0 }, se = { 1, -1, 0 }, sw = { -1, -1, 0 },
}
local opposite = {
  n = "s", s = "n", e = "w", w = "e", u = "d", d = "u", ne = "sw", sw = "ne", nw = "se", se = "nw",
  ["in"] = "out", out = "in",
}
local previous -- the last Room.Info

-- isGrid is false where a builder has laid the rooms out.
local function isGrid(room)
  return room.environment ~= "adventure" and room.environment ~= "realm" and room.environment ~= "draft"
end

local function areaOf(room)
  return room.realm and room.realm .. ": " .. room.area or room.area
end

-- locate returns the area and coordinates of a room that is new to the map.
local function locate(room)
  local floor, down, across = room.name:match("^floor (%d+), (%d+),(%d+)$")
  if floor and isGrid(room) then
    return "The Descent", tonumber(across), -tonumber(down), -tonumber(floor)
  end
  if isGrid(room) then
    local row, col = room.name:match("^(%d+),(%d+)$")
    if not row then
      return room.environment, 0, 0, 0
    end
    -- Every catacomb of one size has the same room numbers.
    return "Catacomb " .. math.floor(room.num / 1000), tonumber(col), -tonumber(row), 0
  end
  local area = areaOf(room)
  for way, to in pairs(room.exits) do
    if steps[way] and to ~= 0 and roomExists(to) then
      local x, y, z = getRoomCoordinates(to)
      return area, x - steps[way][1], y - steps[way][2], z - steps[way][3]
    end
  end
  if previous and previous.area == area and roomExists(previous.num) then
    local x, y, z = getRoomCoordinates(previous.num) -- the way here was one-way, or a magic word
    return area, x + 2, y + 3, z
  end
  return area, 0, 0, 0
end

local function link(from, way, to)
  if opposite[way] then
    setExitStub(from, way, false)
    setExit(from, to, way)
  else
    addSpecialExit(from, to, way)
  end
end

local function mapRoom()
  local room = gmcp.Room.Info
  if not roomExists(room.num) then
    local area, x, y, z = locate(room)
    addRoom(room.num)
    setRoomArea(room.num, getAreaTable()[area] or addAreaName(area))
    setRoomName(room.num, room.name)
    setRoomCoordinates(room.num, x, y, z)
    for way in pairs(room.exits) do
      if opposite[way] then -- a named exit has no stub
        setExitStub(room.num, way, true)
      end
    end
  end
  for way, to in pairs(room.exits) do
    if to ~= 0 and roomExists(to) then
      link(room.num, way, to)
      if isGrid(room) then -- only a grid's ways are sure to lead back
        link(to, opposite[way], room.num)
      end
    end
  end
  -- The room just left did not yet know where its way led.
  for way, to in pairs(room.exits) do
    if room.realm and previous and to == previous.num and previous.exits[opposite[way]] == 0 then
      link(to, opposite[way], room.num)
    end
  end
  previous = { num = room.num, area = areaOf(room), exits = room.exits }
  centerview(room.num)
end

local words = {
  n = "north", s = "south", e = "east", w = "west", u = "up", d = "down",
  ne = "northeast", nw = "northwest", se = "southeast", sw = "southwest",
}

-- Mudlet calls this when a room of the map is double-clicked. The server keeps the moves in order.
function doSpeedWalk()
  for _, way in ipairs(speedWalkDir) do
    send(words[way] or way)
  end
end

-- Mudlet runs a script again each time that it is saved.
for _, id in ipairs(catacomb.handlers or {}) do
  killAnonymousEventHandler(id)
end
catacomb.handlers = {
  registerAnonymousEventHandler("gmcp.Char.Vitals", showVitals),
  registerAnonymousEventHandler("gmcp.Room.Info", mapRoom),
  registerAnonymousEventHandler("gmcp.Catacomb.Status", showEnemy),
  registerAnonymousEventHandler("sysProtocolEnabled", function(_, protocol)
    if protocol == "GMCP" then
      sendGMCP('Core.Supports.Add ["Char 1", "Room 1", "Comm.Channel 1", "Catacomb.Status 1"]')
    end
  end),
}
