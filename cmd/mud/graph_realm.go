package main

import (
	"fmt"
	"io"

	"catacomb/internal/content"
)

// drawRealm puts each area's rooms in a box. The arrows come last, since Graphviz
// would otherwise draw a room in the first area that has an exit to it.
func drawRealm(out io.Writer, layout *content.Layout) {
	byArea := make(map[*content.Area][]*content.Room)
	for i := range layout.Rooms {
		room := &layout.Rooms[i]
		byArea[room.Area] = append(byArea[room.Area], room)
	}
	for _, area := range layout.Realm.Areas {
		fmt.Fprintf(out, "\tsubgraph %s {\n\t\tlabel=%s;\n", dotString("cluster_"+area.ID), dotString(area.Title))
		for _, room := range byArea[area] {
			start := ""
			if room == layout.Start() {
				start = ", peripheries=2"
			}
			fmt.Fprintf(out, "\t\t%s [label=%s%s];\n", dotString(string(room.ID)), dotString(placeLabel(room, layout.Realm.Catalog)...), start)
		}
		fmt.Fprintln(out, "\t}")
	}
	for _, room := range layout.Rooms {
		drawExits(out, room)
	}
}

func placeLabel(room *content.Room, catalog *content.Catalog) []string {
	label := []string{room.Name, string(room.ID)}
	for _, spawn := range room.Monsters {
		creature := catalog.Monsters[spawn.Kind]
		role := "monster: "
		if creature.Shops != nil {
			role = "shop: "
		}
		label = append(label, role+creature.Name)
	}
	for _, placed := range room.Items {
		label = append(label, catalog.Item(placed.Kind).Name)
	}
	return label
}
