// Package nativetest writes realms of any size, for tests and benchmarks.
package nativetest

import (
	"fmt"
	"math"
	"strings"
	"testing/fstest"

	"catacomb/internal/content"
)

const (
	side      = 10
	areaRooms = side * side
)

// Generate returns the files of a realm that loads with no warning. Its areas
// a0, a1, ... are squares of rooms r0 to r99, row by row, and are themselves laid
// in a square; every room is joined to each of its neighbours.
//
// Heroes start in a0/r0, which is safe and has the only shop. Its keeper is
// not among the monsters, which are spread evenly over the other rooms, at most 30
// to each. None is aggressive, and one in four wanders. In each area every tenth room has a
// pebble, r5 has a chest, and a closed gate stands between r98 and r99.
func Generate(rooms, monsters int) fstest.MapFS {
	areas := (rooms + areaRooms - 1) / areaRooms
	g := grid{rooms: rooms, monsters: monsters, across: int(math.Ceil(math.Sqrt(float64(areas))))}
	files := fstest.MapFS{"realm.toml": {Data: []byte("title = \"The Grid\"\nstart = \"a0/r0\"\n")}}
	for area := range areas {
		files[fmt.Sprintf("a%d.toml", area)] = &fstest.MapFile{Data: []byte(g.area(area))}
	}
	return files
}

type grid struct{ rooms, monsters, across int }

const shop = `
[monster.keeper]
name = "the keeper"
peaceful = true
sells = ["sword", "loaf"]
buys = true

[item.sword]
name = "a plain sword"
slot = "weapon"
damage = [4, 9]
price = 10

[item.loaf]
name = "a loaf"
use.heal = 10
price = 2
`

// definitions are written only in an area that places them.
var definitions = []struct{ id, table string }{
	{"keeper", shop},
	{"rat", "\n[monster.rat]\nname = \"a grey rat\"\nloot = [{ item = \"pebble\", chance = 50 }]\n"},
	{"hound", "\n[monster.hound]\nname = \"a stray hound\"\nlevel = 2\nwanders = true\n"},
	{"chest", "\n[item.chest]\nname = \"an oak chest\"\nfixed = true\nholds = 10\nlid = \"lid\"\n"},
	{"pebble", "\n[item.pebble]\nname = \"a pebble\"\nprice = 4\n"},
}

func (g grid) area(area int) string {
	var file strings.Builder
	fmt.Fprintf(&file, "title = \"Field %d\"\n", area)
	for room := area * areaRooms; room < min(g.rooms, (area+1)*areaRooms); room++ {
		g.writeRoom(&file, room)
	}
	for _, def := range definitions {
		if strings.Contains(file.String(), `"`+def.id+`"`) {
			file.WriteString(def.table)
		}
	}
	return file.String()
}

func (g grid) writeRoom(file *strings.Builder, room int) {
	local := room % areaRooms
	fmt.Fprintf(file, "\n[room.r%d]\nname = \"Plot %d\"\n", local, room)
	file.WriteString("description = \"Long grass leans in the wind, and a trodden path runs on between low stone walls.\"\n")
	for _, way := range content.Compass {
		switch to := g.neighbour(room, way); {
		case to < 0:
		case to/areaRooms != room/areaRooms:
			fmt.Fprintf(file, "exits.%s = \"a%d/r%d\"\n", way.Name, to/areaRooms, to%areaRooms)
		case min(local, to%areaRooms) == 98:
			fmt.Fprintf(file, "exits.%s = { to = \"r%d\", door = \"gate\" }\n", way.Name, to%areaRooms)
		default:
			fmt.Fprintf(file, "exits.%s = \"r%d\"\n", way.Name, to%areaRooms)
		}
	}
	switch {
	case local%10 == 0:
		file.WriteString("items = [\"pebble\"]\n")
	case local == 5:
		file.WriteString("items = [{ item = \"chest\", inside = [\"pebble\"] }]\n")
	}
	if room == 0 {
		file.WriteString("safe = true\nno_wander = true\nmonsters = [\"keeper\"]\n")
		return
	}
	var here []string
	for monster := (room - 1) * g.monsters / (g.rooms - 1); monster < room*g.monsters/(g.rooms-1); monster++ {
		here = append(here, [...]string{`"rat"`, `"rat"`, `"rat"`, `"hound"`}[monster%4])
	}
	if here != nil {
		fmt.Fprintf(file, "monsters = [%s]\n", strings.Join(here, ", "))
	}
}

// neighbour returns the number of the next room in a direction, or -1.
func (g grid) neighbour(room int, way content.Direction) int {
	area := room / areaRooms
	local := room % areaRooms
	row := area/g.across*side + local/side + way.Down
	col := area%g.across*side + local%side + way.Right
	to := (row/side*g.across+col/side)*areaRooms + row%side*side + col%side
	if row < 0 || col < 0 || col >= g.across*side || to >= g.rooms {
		return -1
	}
	return to
}
