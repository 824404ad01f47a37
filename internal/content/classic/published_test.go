package classic

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"catacomb/internal/content"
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
			if vnum := immortalRooms[row[0]]; vnum != 0 {
				keepsMortalsOut(t, world, vnum)
			}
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

func TestOriginalDikuAndEnvy(t *testing.T) {
	original := loaded{mustLoad(t, published(t, "diku")), t}.warns()
	equal(t, "Diku's counts", countsOf(original.Layout), counts{657, 1493, 150, 253, 17})
	baker := original.monster(3001).Shops[0]
	equal(t, "the baker's bread and markup", []any{slices.Contains(baker.Sells, "30/3011"), baker.Charges}, []any{true, 110})
	contains(t, original.Layout.Realm.Welcome, "made for DikuMUD")

	envy := loaded{mustLoad(t, published(t, "envy")), t}.warns()
	equal(t, "Envy's counts", countsOf(envy.Layout), counts{4038, 9400, 1299, 1656, 83})
	contains(t, envy.Layout.Realm.Welcome, "made for Envy")
	keepsMortalsOut(t, envy, 1200)
}

// immortalRooms has a room of the immortals' area in each stock world that has one.
var immortalRooms = map[string]int{"tbamud": 1204, "circle": 1204, "mclandia": 1204, "rom": 1204, "rom23": 1204}

// keepsMortalsOut checks that a room's area has no entrance, and that travel opens no way to the room that walking lacks.
func keepsMortalsOut(t *testing.T, world loaded, vnum int) {
	barred := world.room(vnum)
	equal(t, "the immortals' entrance", barred.Area.Entrance, "")
	equal(t, "the immortals' area is listed", slices.Contains(world.Layout.Realm.Destinations(), barred.Area), false)
	seen := make(map[*content.Room]bool)
	reaches := func(from *content.Room) bool {
		for queue := []*content.Room{from}; len(queue) > 0; queue = queue[1:] {
			if room := queue[0]; !seen[room] {
				seen[room] = true
				for i := range room.Exits {
					queue = append(queue, room.Exits[i].Room())
				}
			}
		}
		return seen[barred]
	}
	if reaches(world.Layout.Start()) {
		return
	}
	for _, area := range world.Layout.Realm.Areas {
		if area.Entrance != "" && reaches(world.Layout.Room(area.Entrance)) {
			t.Fatalf("travel %s leads on to %s", area.ID, barred.ID)
		}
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
