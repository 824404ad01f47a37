package native

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
)

func everyKey(t testing.TB) files {
	f := files{}
	for _, name := range []string{"realm.toml", "cave.toml", "port.toml", "rules/diving.toml", "languages/en.toml"} {
		data, err := os.ReadFile(filepath.Join("testdata", "every-key", name))
		if err != nil {
			t.Fatal(err)
		}
		f[name] = strings.ReplaceAll(string(data), "\r", "")
	}
	return f
}

// asWritten leaves out what loading works out for each exit.
func asWritten(exits []content.Exit) (written []content.Exit) {
	for _, e := range exits {
		written = append(written, content.Exit{Verb: e.Verb, To: e.Room().ID, Door: e.Door, Description: e.Description, Hidden: e.Hidden})
	}
	return written
}

func TestRooms(t *testing.T) {
	l := everyKey(t).clean(t)
	quay, mouth := l.Start(), l.Room("cave/mouth")
	gate := &content.Door{Name: "gate", Key: "port/iron-key", State: content.Locked}
	equal(t, "realm", []string{l.Name, l.Title, l.Realm.Welcome}, []string{"test", "Every key", "Mind the gulls."})
	equal(t, "start", l.Realm.RoomByNumber(7), quay)
	equal(t, "description", quay.Description, "Boats knock together.\n\nIt’s raining.")
	equal(t, "exits", asWritten(quay.Exits), []content.Exit{
		{Verb: "ladder", To: "port/shed", Hidden: true, Description: "Rungs."},
		{Verb: "in", To: "cave/mouth", Door: gate},
		{Verb: "east", To: "port/shed", Door: &content.Door{Name: "door"}},
	})
	pearl := content.Placement{Kind: "port/pearl"}
	equal(t, "quay", *quay.RealmRoom, content.RealmRoom{
		Area:     &content.Area{ID: "port", Title: "The Port", Author: "Zoë", Levels: [2]int{1, 5}, Reset: 60, BusyReset: 60, BusyRestock: 60},
		Details:  []content.Detail{{Keywords: "old boats", Text: "Tarred."}},
		Answers:  []content.Detail{{Keywords: "push boats", Text: "They rock."}},
		Choices:  []content.Choice{{Command: "look boats"}, {Command: "ladder", Label: "Climb up", If: "level > 1"}},
		Monsters: []content.Spawn{{Kind: "port/clerk"}},
		Items:    []content.Placement{{Kind: "port/iron-key"}, {Kind: "port/chest", Inside: []content.Placement{pearl, pearl}, Limit: 1}},
		Script:   "def on_enter(hero):\n\tpass\n", Program: quay.Program, Safe: true, NoWander: true,
	})
	equal(t, "ways", asWritten(mouth.Exits), []content.Exit{{Verb: "out", To: "port/quay", Door: gate}, {Verb: "down", To: "cave/pit"}})
	equal(t, "mouth", *mouth.RealmRoom, content.RealmRoom{
		Area: &content.Area{
			ID: "cave", Title: "Cave", Reset: content.DefaultReset, BusyReset: content.DefaultReset, BusyRestock: content.DefaultReset,
			Unlisted: true,
		},
		Dark:     true,
		Monsters: []content.Spawn{{Kind: "cave/bat"}, {Kind: "cave/bat"}, {Kind: "cave/ogre", Carries: []content.Placement{pearl}}},
	})
}

func TestMonstersAndItems(t *testing.T) {
	catalog := everyKey(t).clean(t).Realm.Catalog
	ogre := content.MonsterKind{
		ID: "cave/ogre", Name: "an ogre", Description: "Large.", Smell: "mutton", Health: 1000, Damage: [2]int{5, 9}, Armor: 10,
		Moves: []string{"windup", "heavy", "call"}, Calls: "cave/bat", Boss: true,
		RealmMonster: content.RealmMonster{
			Level: 9, Keywords: "brute giant", Line: "An ogre squats here.", Aggressive: true, Wanders: true, Assists: true, Flees: true,
			MostHealth: 1200, HealthDice: 2, DamageDice: 2,
			Experience: 77, Loot: []content.Placement{{Kind: "port/tonic", Chance: 25}},
		},
	}
	if difference := cmp.Diff(ogre, *catalog.Monsters["cave/ogre"], cmpopts.IgnoreUnexported(content.MonsterKind{}), cmpopts.IgnoreTypes(ruleset.Stats{})); difference != "" {
		t.Errorf("the ogre differs:\n%s", difference)
	}
	equal(t, "coins by level", catalog.Monsters["cave/bat"].Coins, 3)
	equal(t, "shop", *catalog.Monsters["port/clerk"].Shops[0], content.Shop{Keeper: "port/clerk", Sells: []string{"port/brand", "port/tonic"}, Buys: true, Charges: 120, Pays: 40})
	equal(t, "topics", catalog.Monsters["port/clerk"].Topics, []content.Detail{{Keywords: "ogre cave", Text: "Avoid it."}})
	equal(t, "chest", catalog.Items["port/chest"].RealmItem, content.RealmItem{
		Keywords: "box", Line: "A chest stands here.", Description: "Oak.", Text: "Property of the port.",
		Choices: []content.Choice{{Command: "look hinge"}},
		Details: []content.Detail{{Keywords: "hinge", Text: "Rusty."}}, Fixed: true, Holds: 5, Bank: true, Board: true,
		Answers: []content.Detail{{Keywords: "knock", Text: "It is hollow."}},
		Lid:     &content.Door{Name: "top", Key: "port/iron-key", State: content.Locked},
	})
	equal(t, "traits", catalog.Items["port/brand"].Traits, map[string]int{"pierce": 1, "second_wind": 2})
	equal(t, "use", catalog.Items["port/tonic"].Use, map[string]int{"heal": 10, "cure": 1})
}

func TestQuests(t *testing.T) {
	realm := everyKey(t).clean(t).Realm
	equal(t, "name", realm.Quest("port/first-errand").Name, "First errand")
	equal(t, "quest", *realm.Quest("port/ogre"), content.Quest{
		ID: "port/ogre", Name: "The ogre", Giver: "port/clerk", Offer: "Go.", After: []string{"port/first-errand"}, Level: 4,
		Reward: content.Reward{Coins: 5, Experience: 6, Points: 2, Items: []string{"port/tonic"}, Bound: true},
		Stages: []content.Stage{
			{Goal: content.Deliver, Target: "port/tonic", Count: 1, To: "cave/bat"},
			{Goal: content.Slay, Target: "cave/bat", Count: 2, Task: "Thin the bats.", Done: "Quiet.", Needs: "level > 1", Refusal: "You are too green for it to count."},
			{Goal: content.Fetch, Target: "port/pearl", Count: 1, To: "port/clerk"},
			{Goal: content.Talk, Target: "port/clerk", Count: 1},
		},
	})
}

func TestTextIsCleaned(t *testing.T) {
	room := files{"a.toml": `[room.hall]
name = "\u001b[31mRed\u0007\nhall\u202e"
description = "One\u001b]0;title\u0007\r\n\r\nTwo"
script = "if 1:\u001b[2J\n\tb = 1"`}.clean(t).Start()
	equal(t, "text", []string{room.Name, room.Description, room.Script}, []string{"Red hall", "One\n\nTwo", "if 1:\n\tb = 1"})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := everyKey(t).clean(t)
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	encode := func(to func(string) (string, error)) func(string) string {
		return func(s string) string {
			s, err := to(s)
			if err != nil {
				t.Fatal(err)
			}
			return s
		}
	}
	for name, c := range map[string]struct {
		change     func(string) string
		sameDigest bool
	}{
		"CRLF":            {replace("\n", "\r\n"), true},
		"CR":              {replace("\n", "\r"), true},
		"byte order mark": {func(s string) string { return "\ufeff" + s }, true},
		"UTF-16":          {encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String), true},
		"Windows-1252":    {encode(charmap.Windows1252.NewEncoder().String), true},
		"no last newline": {strings.TrimSpace, false},
		"spacing":         {replace(" = ", "\t=  ", "]\n", "] \n\n", `"iron-key"`, `" iron-key "`, "port/", "port / "), false},
		"no-break spaces": {replace("Boats knock", "Boats\u00a0knock", "an ogre", "an\u00a0ogre"), false},
		"spelling of ids": {replace(`"iron-key"`, `"Iron Key"`, "port/iron-key", "PORT/iron–key", "no_wander", "no-wander", "windup", "Wind-up"), false},
		"wide letters":    {replace(`"clerk"`, `"ｃｌｅｒｋ"`), false},
		"accents apart":   {replace("ë", "e\u0308"), false},
		"capital keys": {func(s string) string {
			return regexp.MustCompile(`(?m)^\[.*|[\w.-]+ =`).ReplaceAllStringFunc(s, strings.ToUpper)
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			saved := files{".#port.toml": "x", "port.toml~": "x", "#port.toml#": "x", "~$port.toml": "x", "port.toml.bak": "x", "old/port.toml": "x"}
			for file, text := range everyKey(t) {
				saved[strings.ToUpper(file)] = c.change(text)
			}
			got := saved.clean(t)
			equal(t, "realm", dump(got), dump(want))
			equal(t, "same digest", got.Digest == want.Digest, c.sameDigest)
		})
	}
}

func TestStrayFiles(t *testing.T) {
	for _, name := range []string{"a - Copy.toml", "a copy 2.toml", "Copy of a.toml", "a (1).toml", "a.old.toml", "b.toml.txt", "realm-backup.toml"} {
		files{"a.toml": hall, name: hall}.reports(t, true, name+": skipped this file")
	}
	files{"a.toml": hall, "b.toml": "# later"}.reports(t, true, "b.toml: skipped this file")
	files{"a.toml": hall, "A.toml": hall}.reports(t, false, `are both "a"`)
	files{"a.toml": "\x00"}.reports(t, false, "a.toml:1: this is binary data")
}
