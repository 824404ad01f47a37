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
			label := dotString(realmRoomLabel(room, layout.Realm.Catalog)...)
			fmt.Fprintf(out, "\t\t%s [label=%s%s];\n", dotString(string(room.ID)), label, borderAttribute(room == layout.Start()))
		}
		fmt.Fprintln(out, "\t}")
	}
	for _, room := range layout.Rooms {
		drawExits(out, room)
	}
}

func realmRoomLabel(room *content.Room, catalog *content.Catalog) []string {
	label := []string{room.Name, string(room.ID)}
	for _, spawn := range room.Monsters {
		monster := catalog.Monsters[spawn.Kind]
		role := "monster: "
		if monster.Shops != nil {
			role = "shop: "
		}
		label = append(label, role+monster.Name)
	}
	for _, item := range room.Items {
		label = append(label, catalog.Item(item.Kind).Name)
	}
	return label
}
