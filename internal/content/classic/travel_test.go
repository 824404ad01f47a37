package classic

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content/native/roundtrip"
)

// bareRoom returns a room with some flags and no exits.
func bareRoom(vnum int, flags string) string {
	return fmt.Sprintf("#%d\nRoom~\n~\n0 %s 0\nS\n", vnum, flags)
}

func (w loaded) entrances() string {
	var all []string
	for _, area := range w.Layout.Realm.Areas {
		if area.Entrance != "" {
			all = append(all, vnumOf(area.Entrance))
		}
	}
	return strings.Join(all, " ")
}

func TestWhereTravelGoesInCircle(t *testing.T) {
	zone := func(number int, title, flags string) string {
		return fmt.Sprintf("#%d\nMe~\n%s~\n%d %d 10 2 %s\nS\n", number, title, 100*number, 100*number+99, flags)
	}
	const grid, none = "d 0 0 0 1 9", "0 0 0 0 1 9"
	for _, c := range []struct{ rule, zones, rooms, want string }{
		{"no zone is on the grid", zone(30, "A", none) + zone(40, "B", none), bareRoom(4000, "0"), "3001 4000"},
		{"one is on the grid", zone(30, "A", grid) + zone(40, "B", none) + zone(41, "C", ""), bareRoom(4000, "0") + bareRoom(4100, "0"), "3001"},
		{"closed, though on the grid", zone(30, "A", grid) + zone(40, "B", "ad 0 0 0 1 9"), bareRoom(4000, "0"), "3001"},
		{"the immortals' room and limbo", zone(30, "A", ""), bareRoom(1200, "0") + bareRoom(1204, "0") + bareRoom(1, "0"), "3001"},
		{"the title", zone(30, "A", "") + zone(40, "Immortal Lounge", ""), bareRoom(4000, "0"), "3001"},
		{"a room for staff, and a house", zone(30, "A", ""), bareRoom(4000, "k") + bareRoom(4001, "l") + bareRoom(4002, "0") + bareRoom(4003, "0"), "3001 4002"},
		{"most rooms are for staff", zone(30, "A", ""), bareRoom(4000, "k") + bareRoom(4001, "k") + bareRoom(4002, "0"), "3001"},
	} {
		equal(t, c.rule, files{"a.zon": c.zones + "$\n", "a.wld": bareRoom(3001, "0") + c.rooms + "$\n"}.load(t).warns().entrances(), c.want)
	}
}

func TestWhereTravelGoesInMerc(t *testing.T) {
	area := func(levels, rooms string) string {
		return "#AREA {" + levels + "} Me A~\n#ROOMS\n" + rooms + "#0\n#$\n"
	}
	town := area("1 9", "#3001\nRoom~\n~\n0 0 0\nD0\n~\n~\n0 -1 1201\nS\n")
	for _, c := range []struct{ other, want string }{
		{area(" All ", bareRoom(500, "0")), "3001 500"},
		{area("None ", bareRoom(500, "0")), "3001"},
		{area(" IMM ", bareRoom(500, "0")), "3001"},
		{area("1 9", bareRoom(500, "Q")), "3001"},
		{area("1 9", bareRoom(1200, "0")), "3001"},
		{area("1 9", bareRoom(1200, "0")+bareRoom(1201, "0")), "3001 1201"},
	} {
		equal(t, c.other, files{"a.are": town, "b.are": c.other}.load(t).warns().entrances(), c.want)
	}
}

func TestAHostCanTurnTravelOff(t *testing.T) {
	world := testWorld(t, "saltings")
	for setting, want := range map[string]bool{"": true, "travel = true": true, "travel = false": false} {
		world[settingsName] = setting
		layout := world.load(t).warns().Layout
		equal(t, setting, []bool{layout.Realm.AllowsTravel(), strings.Contains(layout.Realm.Welcome, "travel")}, []bool{want, want})
		if err := roundtrip.Check(layout); err != nil {
			t.Error(err)
		}
	}
	world[settingsName] = "travel = 'no'"
	_, err := LoadFS(world.fs(), "test")
	contains(t, fmt.Sprint(err), "realm.toml: travel is neither true nor false")
}
