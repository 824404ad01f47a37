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
	// The warnings are printed because one of them may explain a missing arrow.
	for _, warning := range world.Warnings {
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
	hasEnding := false
	for i, room := range layout.Rooms {
		title := fmt.Sprintf("%d: %s", room.Number, cmp.Or(room.Name, string(room.ID)))
		label := append([]string{title}, contents[room.ID]...)
		fmt.Fprintf(out, "\t%s [label=%s%s];\n", dotString(string(room.ID)), dotString(label...), borderAttribute(i == 0))
		if endsGame := drawExits(out, room); endsGame {
			hasEnding = true
		}
	}
	if hasEnding {
		fmt.Fprintf(out, "\t%s [label=\"The end\", shape=octagon];\n", dotString(string(content.GameOver)))
	}
}

// borderAttribute gives the room where heroes start a double border.
func borderAttribute(isStart bool) string {
	if isStart {
		return ", peripheries=2"
	}
	return ""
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

// drawExits draws one arrow to each neighbouring room, and reports whether any exit ends the game.
func drawExits(out io.Writer, room content.Room) (endsGame bool) {
	var neighbours []content.RoomID
	labels := make(map[content.RoomID][]string)
	for _, exit := range room.Exits {
		if labels[exit.To] == nil {
			neighbours = append(neighbours, exit.To)
		}
		labels[exit.To] = append(labels[exit.To], exitLabel(exit))
	}
	for _, to := range neighbours {
		style := ""
		if verb, _, _ := strings.Cut(labels[to][0], "/"); verb == content.Forced {
			style = ", style=dashed"
		}
		fmt.Fprintf(out, "\t%s -> %s [label=%s%s];\n", dotString(string(room.ID)), dotString(string(to)), dotString(labels[to]...), style)
	}
	return labels[content.GameOver] != nil
}

func exitLabel(exit content.Exit) string {
	label := exit.Verb
	if exit.Needs != "" {
		label += "/" + exit.Needs
	}
	if exit.Door != nil {
		label += fmt.Sprintf(" (%s, %s)", exit.Door.Name, exit.Door.State)
	}
	if exit.Hidden {
		label += " (hidden)"
	}
	return label
}

// dotEscapes protects the characters that Graphviz would read as backslash escapes or HTML entities.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

// dotString joins lines into one quoted string of the DOT language.
func dotString(lines ...string) string {
	return `"` + dotEscapes.Replace(strings.Join(lines, "\n")) + `"`
}
