package classic

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"testing"

	"catacomb/internal/content/native/roundtrip"
)

var everyWorld = flag.Bool("every-world", false, "write all the published worlds as realm files, not only one")

func publishedTable(t *testing.T, name string) (rows [][]string) {
	data, err := os.ReadFile(published(t, name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows
}

func TestThePublishedWorlds(t *testing.T) {
	index := publishedTable(t, "index.tsv")
	equal(t, "worlds", len(index)-1, 8)
	for _, row := range index[1:] {
		t.Run(row[0], func(t *testing.T) {
			t.Parallel()
			listed := make(map[string]int)
			for i, column := range index[0] {
				// Some cells are words, which count as 0.
				listed[column], _ = strconv.Atoi(row[i])
			}
			world := loaded{mustLoad(t, published(t, row[0])), t}.warns()
			equal(t, "counts", countsOf(world.Layout), counts{listed["rooms"], listed["exits"], listed["monsters"], listed["objects"], listed["shops"]})
			equal(t, "triggers", world.Triggers, listed["triggers"])
			equal(t, "start", world.Layout.Start().Number, defaultStartRoom)
			if row[0] == "circle" || row[0] == "rom" {
				walk(t, world, publishedTable(t, row[0]+"-walk.tsv"))
			}
			if row[0] == "merc" || *everyWorld {
				if err := roundtrip.Check(world.Layout); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func walk(t *testing.T, world loaded, steps [][]string) {
	equal(t, "steps", len(steps), 60)
	room := world.Layout.Start()
	for i, step := range steps {
		exit := room.Exit(step[0])
		if exit == nil {
			t.Fatalf("step %d: %s has no exit %s", i+1, room.ID, step[0])
		}
		room = exit.Room()
		equal(t, "the room after step "+strconv.Itoa(i+1), room.Name, step[1])
	}
}
