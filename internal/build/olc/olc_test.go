package olc

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/shelf"
	"catacomb/internal/event"
	"catacomb/internal/game"
	_ "catacomb/internal/games"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
)

// A fixture runs builders' commands against a real database. It acts as its own world, which only applies patches.
type fixture struct {
	testing.TB
	Env
	said   strings.Builder
	layout *content.Layout
	// dir is the folder that holds the database.
	dir string
}

func (b *fixture) Send(context.Context, *wire.Link, wire.Request) error { return nil }

func (b *fixture) Ask(context.Context, wire.Query) (wire.Answer, error) {
	b.layout, _ = b.Service.Shelf.Drafts.Latest(build.DraftOf("mill").World)
	return wire.Answer{}, nil
}

func (b *fixture) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// newFixture starts the realm mill, as a copy of any that is given.
func newFixture(t testing.TB, from *content.Layout) *fixture {
	b := &fixture{TB: t, dir: storetest.NewDir(t)}
	db, err := store.Open(t.Context(), b.dir)
	b.must(err)
	t.Cleanup(func() { b.must(db.Close()) })
	worlds, _ := shelf.NewShelf(nil, "")
	source := ""
	if from != nil {
		worlds = shelf.ShelfOf(from)
		source = from.Name
	}
	b.Env = Env{
		Context: t.Context(), Who: build.Builder{ID: 1, Name: "Ann", IsAdmin: true}, Realm: "mill", Subject: new(native.Key),
		Service: &build.Service{Store: db, Shelf: worlds, World: b, Log: slog.New(slog.DiscardHandler), HostsZones: true},
		Show:    func(blocks ...event.Block) { b.said.WriteString(event.Join(blocks) + "\n") },
		Pin:     func(_, value string) string { return value },
		Prompt:  func(string) (string, error) { return "cancel", nil },
		Act: func(in game.Input) error {
			if strings.Contains(in.Text, "/") {
				b.Room = native.ParseKey("room " + in.Text)
			}
			return nil
		},
	}
	b.start(source)
	return b
}

func (b *fixture) start(source string) {
	_, err := b.Service.Start(b.Env.Context, b.Who, "Mill", source)
	b.must(err)
	b.must(b.Service.Prepare(b.Env.Context, b.Who, "mill"))
}

// do runs a command, and returns what the builder is told.
func (b *fixture) do(line string) string {
	b.Helper()
	if b.layout.Room(content.RoomID(b.Room.ID())) == nil {
		b.Room = native.ParseKey("room " + string(b.layout.Start().ID))
	}
	return b.doInPlace(line)
}

// doInPlace runs a command without first moving the builder out of a room that has been destroyed.
func (b *fixture) doInPlace(line string) string {
	b.Helper()
	name, rest, _ := strings.Cut(line, " ")
	b.said.Reset()
	b.Line = line
	err := Commands[slices.IndexFunc(Commands, func(c Command) bool { return c.Name == name })].Run(&b.Env, strings.TrimSpace(rest))
	if refusal, isRefused := errors.AsType[build.Refusal](err); isRefused {
		return "Refused: " + string(refusal)
	}
	b.must(err)
	return b.said.String()
}

func TestWordsAsPeopleTypeThem(t *testing.T) {
	b := newFixture(t, nil)
	for _, step := range [][2]string{
		{"dig N the cellar", "to the new room cellar"},
		{"dig The Attic", "Refused: Which way?"},
		{"dig nroth Attic", "Refused: Did you mean north?"},
		{"dig south Again", "Refused: In cellar, south already leads to start"},
		{`dig ladder to "Hay Loft"`, "new room hay-loft"},
		{"link west cellar", "and east back"},
		{"link up start one way", "one way"},
		{"unlink w", "and the one back from cellar"},
		{"create a monster called Old Tom", "monster old-tom"},
		{"create monster rat", "monster rat"},
		{"create monster a rat", "Refused: There is already the monster rat"},
		{"create item Brass Key", "item brass-key"},
		{"create item the rat's tail", "item rat-s-tail"},
		{"create item chest", "item chest"},
		{"set brass key price = 5", "Set price of the item brass-key: 5"},
		{"set key price 6", "It was: 5"},
		{"set price 7", "of the item brass-key: 7"},
		{"set rat level three", "Refused: Level is a number from 1 to 60."},
		{"set rat level 99", "Refused: \"level\" cannot be 99"},
		{"set rat levle 3", `did you mean "level"?`}, //nolint:misspell // a slip
		{"set rat", "Which key of the monster rat?"},
		{"set rat damage 2 to 5", "2-5"},
		{"set rat moves strike, wind up, heavy", "strike, windup, heavy"},
		{"set rat moves nibble", `there is no move "nibble"`},
		{"set rat aggressive yes", "true"},
		{"set rat aggressive no", "Took aggressive out"},
		{"set rat coins 0", "Set coins of the monster rat: 0"},
		{"add rat loot tail chance 50", `[{ item = "rat-s-tail", chance = 50 }]`},
		{"add rat loot 2 chest, brass key", "Set loot"},
		{"unset rat loot chest", `chance = 50 }, "brass-key"]`},
		{"set rat loot 1 chance 25", "Set loot.1.chance"},
		{"add rat loot sword", "Refused: There is no item called sword"},
		{`set tom topics "old days" Better, they were.`, "Set topics.old-days"},
		{"set tom topics.weather Rain.", "Set topics.weather"},
		{"set tail use heal 5", "Set use.heal"},
		{"unset tail use heal", "Took use.heal out"},
		{"set tail traits venom 2", "traits.venom"},
		{"set description The rat level is low here.", "of the room hay-loft"},
		{"describe Note: the floor is soft.", "of the room hay-loft"},
		{"describe rat Mangy.", "of the monster rat: Mangy."},
		{"describe rat droppings cover the floor.", "of the room hay-loft"},
		{"place 3 rats", "Placed 3 of the monster rat"},
		{"place rat", "which makes 4"},
		{"place key in chest", "Refused: First put the item chest here"},
		{"place chest", "Placed"},
		{"place key in the chest", "Placed the item brass-key in the item chest"},
		{"door out hatch locked with the brass key", "The hatch out is locked, on both sides. Its key is brass-key."},
		{"unplace key", "Took the item brass-key out"},
		{"set out hidden", "exits.out.hidden"},
		{"set out locked no", "Took exits.out.locked out"},
		{"show cellar", `exits.ladder = { to = "hay-loft", door = "hatch", key = "brass-key" }`},
		{"destroy brass key", "Destroyed the item brass-key"},
		{"show cellar", `exits.ladder = { to = "hay-loft", door = "hatch" }`},
		{"create quest Rats", "no giver yet"},
		{"set rats giver tom", "Set giver"},
		{"add quest stage slay 3 rats done Well done, and thank you.", `{ slay = "rat", count = 3, done = "Well done, and thank you." }`},
		{"set quest stage 1 task Slay them.", "Set stage.1.task"},
		{"set quest reward items chest, tail", "chest, rat-s-tail"},
		{"set realm welcome Hello.", "of the realm: Hello."},
		{"set area levels 1-5", "of the area mill: 1-5"},
		{"set start deadly", "Refused: In the realm, the start room is deadly"},
		{"create area The Wood", "Made the area wood"},
		{"link south mill/cellar", "Linked south to mill/cellar"},
		{"place rat", "Placed the monster mill/rat"},
		{"destroy area wood", "Destroyed the area wood"},
		{"show cellar", "The room cellar"},
		{"show keys item", "use heal"},
	} {
		if got := b.do(step[0]); !strings.Contains(got, step[1]) {
			t.Errorf("%s\n got: %s\nwant: %s", step[0], got, step[1])
		}
	}
}

// Each key is set by its name in the files, and then shown by it.
func TestEveryKeyIsReached(t *testing.T) {
	b := newFixture(t, nil)
	for _, line := range []string{"create monster m", "create item i", "create quest q", "create shop s", "dig north r", "goto start", "set i holds 5", "set m calls m"} {
		b.do(line)
	}
	b.expect("create trigger t", "Made the trigger 1.")
	b.expect("create value pull", "Made", "set pull of room", "Set")
	b.expect("create value damp", "Made", "set damp of item", "Set")
	values := []string{
		"3", "yes", "i", "m", "r", "q", "strike", "hold", "visit r", "x = 1", "20", "she", "catacomb", "en", "calling.mourner",
		"pack 9", "least 1", "hit 1", "max_level 9", "hour 9", "moves strike", "definite the",
		"dark 1", "costs breath", "breath", "quiet yes", "use heal 3", "2 to 5", "[6, 20]", "1", "room", "random", "weekly yes",
	}
	paths := strings.NewReplacer(
		"exits WORD", "exits north", "formula WORD", "formula luck", "wording WORD", "wording and",
		"contractions WORD", "contractions de-el", "gear WORD", "gear bread", "WORD", "venom", "NUMBER", "1",
	)
	// The realm comes first, so that its start has moved before this room is made deadly.
	for _, pair := range []string{"realm realm", "area area", "room here", "monster m", "item i", "shop s", "quest q", "trigger trigger 1"} {
		word, thing, _ := strings.Cut(pair, " ")
		kind := native.Kind(word)
		for _, key := range edit.Manual(kind, rules.Default()) {
			path := paths.Replace(key.Path)
			if key.Path == "values WORD" {
				path = "values " + map[native.Kind]string{native.RoomKind: "pull", native.MonsterKind: "breath", native.ItemKind: "damp"}[kind]
			}
			if !slices.ContainsFunc(values, func(value string) bool {
				said := b.do(fmt.Sprint("set ", thing, " ", path, " ", value))
				return strings.HasPrefix(said, "Set "+strings.ReplaceAll(path, " ", ".")) || strings.HasPrefix(said, "That is how")
			}) && path != "use" && path != "reward" {
				t.Errorf("%s %s cannot be set: %s", kind, path, b.do(fmt.Sprint("set ", thing, " ", path, " 3")))
			}
		}
	}
}

func hollow(t testing.TB) *content.Layout {
	world, err := native.LoadFS(nativetest.Hollow(), "hollow")
	if err != nil {
		t.Fatal(err)
	}
	return world.Layout
}

var vocabulary = strings.Fields(`north down ladder here it area realm all rat reeve key sack green forge vermin monster item room quest shop person 2 0 -1 99
	name level exits door to locked none in on loot sells stage slay fetch giver reward items monsters count inside holds details start entrance keeper rooms
	deadly fixed use heal script opens gives wood/ village/green .. = " [ ] { } "x" [1,2] {to="green"} é`)

// checkAgainstFiles checks that the patches have made the same realm as the draft's files do.
func (b *fixture) checkAgainstFiles() {
	b.Helper()
	if said := b.do("publish"); !strings.HasPrefix(said, "Published") {
		return
	}
	want := b.Service.Shelf.Get("mill")
	describe := func(l *content.Layout) (lines []string) {
		for i := range want.Rooms {
			room := l.Room(want.Rooms[i].ID)
			lines = append(lines, fmt.Sprint(room.Name, room.Description, room.Area.ID, room.Area.Reset, room.Monsters, room.Items, room.Words()))
			for _, exit := range room.Exits {
				lines = append(lines, fmt.Sprint(exit.Room() == l.Room(exit.To), exit.Room().ID, exit.Door))
			}
		}
		for id, c := range l.Realm.Catalog.Monsters {
			lines = append(lines, fmt.Sprint(id, c.Name, c.Health, c.Loot, len(c.Shops), len(l.Realm.QuestsOf(id))))
		}
		for id, item := range l.Realm.Catalog.Items {
			lines = append(lines, fmt.Sprint(id, item.Name, item.Summary, item.Lid))
		}
		slices.Sort(lines)
		return append(lines, string(l.Start().ID), fmt.Sprint(len(l.Realm.Quests), len(l.Realm.Areas)))
	}
	if got, want := describe(b.layout), describe(want); !slices.Equal(got, want) {
		b.Fatalf("after %q the draft is\n%s\nand its files are\n%s", b.Line, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAnyCommandsLeaveADraftLikeItsFiles(t *testing.T) {
	for seed := range uint64(3) {
		b, dice := newFixture(t, hollow(t)), rand.New(rand.NewPCG(seed, 0))
		for i := range 600 {
			line := Commands[dice.IntN(19)].Name
			for range dice.IntN(5) {
				line += " " + vocabulary[dice.IntN(len(vocabulary))]
			}
			b.do(line)
			if i%50 == 0 {
				b.checkAgainstFiles()
			}
		}
		b.do("restore 1")
		b.checkAgainstFiles()
		if got := len(b.Service.Shelf.Get("mill").Rooms); got != len(hollow(t).Rooms) {
			t.Errorf("seed %d: the first revision has come back with %d rooms", seed, got)
		}
	}
}

// BenchmarkEdit measures the time from a builder's command until the change is in the database and in the draft's layout.
func BenchmarkEdit(b *testing.B) {
	for _, size := range []int{20, 20_000} {
		world, err := native.LoadFS(nativetest.Generate(size, size/2), "grid")
		if err != nil {
			b.Fatal(err)
		}
		desk, n := newFixture(b, world.Layout), 0
		for _, line := range []string{"describe Words, number %d.", "dig ladder Loft %d", "create item thing %d", "set chest price %d"} {
			b.Run(fmt.Sprint(size, "-rooms/", strings.Fields(line)[0]), func(b *testing.B) {
				for b.Loop() {
					n++
					if said := desk.do(fmt.Sprintf(line, n)); strings.HasPrefix(said, "Refused") {
						b.Fatal(said)
					}
				}
			})
		}
	}
}
