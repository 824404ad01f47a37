package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"catacomb/internal/content"
)

// drawWorld prints a world's rooms and exits in Graphviz's DOT language.
func drawWorld(path string) error {
	world, err := loadWorld(path)
	if err != nil {
		return err
	}
	for _, warning := range world.Warnings { // they may explain a missing arrow
		fmt.Fprintln(os.Stderr, "mud:", warning)
	}
	layout := world.Layout
	out := bufio.NewWriter(os.Stdout)
	fmt.Fprintf(out, "digraph %s {\n\tlabel=%s; labelloc=t;\n", dotString(layout.Name), dotString(layout.Title))
	fmt.Fprintln(out, "\tnode [shape=box, style=rounded];\n\tedge [fontsize=10];")

	if layout.Realm != nil {
		drawRealm(out, layout)
	} else {
		drawAdventure(out, layout)
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}

func drawAdventure(out io.Writer, layout *content.Layout) {
	contents := roomContents(layout)
	ends := false
	for i, room := range layout.Rooms {
		label := append([]string{fmt.Sprintf("%d: %s", room.Number, cmp.Or(room.Name, string(room.ID)))}, contents[room.ID]...)
		start := ""
		if i == 0 {
			start = ", peripheries=2"
		}
		fmt.Fprintf(out, "\t%s [label=%s%s];\n", dotString(string(room.ID)), dotString(label...), start)
		ends = drawExits(out, room) || ends
	}
	if ends {
		fmt.Fprintf(out, "\t%s [label=\"The end\", shape=octagon];\n", dotString(string(content.GameOver)))
	}
}

func roomContents(layout *content.Layout) map[content.RoomID][]string {
	contents := make(map[content.RoomID][]string)
	put := func(room content.RoomID, what string) { contents[room] = append(contents[room], what) }
	for _, object := range layout.Objects {
		put(object.Room, object.Name)
	}
	for _, lair := range layout.Lairs {
		put(lair.Room, "monster: "+lair.Name)
	}
	for _, pile := range layout.Piles {
		put(pile.Room, fmt.Sprintf("%d gold", pile.Amount))
	}
	for _, room := range layout.Victories {
		put(room, "victory")
	}
	return contents
}

// drawExits draws one arrow to each neighbour, and reports whether any ends the game.
func drawExits(out io.Writer, room content.Room) (ends bool) {
	var neighbours []content.RoomID
	verbs := make(map[content.RoomID][]string)
	for _, exit := range room.Exits {
		if verbs[exit.To] == nil {
			neighbours = append(neighbours, exit.To)
		}
		verb := exit.Verb
		if exit.Needs != "" {
			verb += "/" + exit.Needs
		}
		if exit.Door != nil {
			verb += fmt.Sprintf(" (%s, %s)", exit.Door.Name, exit.Door.State)
		}
		if exit.Hidden {
			verb += " (hidden)"
		}
		verbs[exit.To] = append(verbs[exit.To], verb)
	}
	for _, to := range neighbours {
		style := ""
		if verb, _, _ := strings.Cut(verbs[to][0], "/"); verb == content.Forced {
			style = ", style=dashed"
		}
		fmt.Fprintf(out, "\t%s -> %s [label=%s%s];\n", dotString(string(room.ID)), dotString(string(to)), dotString(verbs[to]...), style)
	}
	return verbs[content.GameOver] != nil
}

// Graphviz reads backslash escapes and HTML entities in labels.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func dotString(lines ...string) string {
	return `"` + dotEscapes.Replace(strings.Join(lines, "\n")) + `"`
}
