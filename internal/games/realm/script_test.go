package realm

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/hooks"
	"catacomb/internal/script"
)

func init() {
	setUps = append(setUps,
		gametest.On(`mill`, func(s *gametest.Stage, _ gametest.Args) { s.Zone = open(folder(s, "mill"), 1, gametest.Pace) }),
		gametest.On(`the mill is edited: (.*)`, func(s *gametest.Stage, a gametest.Args) {
			s.Step(game.Input{Kind: game.Reload, Layout: folder(s, "mill", strings.Split(a[1], "|")...)})
		}),
		gametest.On(`(\w+)'s buttons`, func(s *gametest.Stage, a gametest.Args) {
			for _, offer := range s.Zone.Status(s.Hero(a[1])).Offers {
				fmt.Fprintf(&s.Out, "  %s | [%s]\n", a[1], offer.Label)
			}
		}),
		gametest.On(`abbey`, func(s *gametest.Stage, _ gametest.Args) { s.Zone = open(abbey(s), 1, gametest.Pace) }),
		gametest.On(`the abbey is edited: (.*)`, func(s *gametest.Stage, a gametest.Args) {
			s.Step(game.Input{Kind: game.Reload, Layout: abbey(s, strings.Split(a[1], "|")...)})
		}),
	)
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(bytes.ReplaceAll(data, []byte("\r"), nil))
}

// folder returns a realm from testdata with some text replaced. The arguments are pairs of old and new text.
func folder(t testing.TB, realm string, pairs ...string) *content.Layout {
	files := fstest.MapFS{}
	for _, name := range []string{"realm.toml", realm + ".toml"} {
		files[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(pairs...).Replace(readFile(t, "testdata/"+realm+"/"+name)))}
	}
	return load(t, files)
}

func abbey(t testing.TB, pairs ...string) *content.Layout { return folder(t, "abbey", pairs...) }

// oneArea is a realm that starts in the area's first room.
func oneArea(area string) fstest.MapFS {
	start := regexp.MustCompile(`\[room\.(\w+)\]`).FindStringSubmatch(area)[1]
	return fstest.MapFS{"realm.toml": {Data: []byte(`start = "a/` + start + `"`)}, "a.toml": {Data: []byte(area)}}
}

const scriptsPage = "../../../docs/building/scripts.md"

func TestTheReferencesExamplesPlayAsShown(t *testing.T) {
	page := readFile(t, scriptsPage)
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```\n\n```play\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(examples) == 0 || 4*len(examples) != strings.Count(page, "```") {
		t.Fatalf("only %d of the examples are played", len(examples))
	}
	for _, example := range examples {
		// An example may start with the lines of realm.toml, before its first room.
		head, area, _ := strings.Cut(example[1], "[room.")
		files := oneArea("[room." + area)
		files["realm.toml"].Data = append(files["realm.toml"].Data, "\n"+head...)
		world, err := native.LoadFS(files, "example")
		if err != nil || len(world.Warnings) > 0 {
			t.Fatal(err, world)
		}
		s, unread := gametest.NewStage(t, open(world.Layout, 1, gametest.Pace)), ""
		s.Do("Ann enters")
		for line := range strings.SplitSeq(strings.TrimSpace(example[2]), "\n") {
			s.Out.Reset()
			var seconds int
			if typed, isTyped := strings.CutPrefix(line, "> "); isTyped {
				if slices.Contains(s.Zone.InputState(s.Hero("Ann")).Verbs, strings.Fields(typed)[0]) {
					typed = "custom " + typed
				}
				s.Do("Ann> " + typed)
			} else if _, err := fmt.Sscanf(line, "(%d seconds pass)", &seconds); err == nil {
				s.Do(fmt.Sprint("wait ", seconds))
			} else if _, rest, found := strings.Cut(unread, "| "+line); found {
				unread = rest
				continue
			} else {
				t.Fatalf("%q is not in:\n%s", line, unread)
			}
			unread = s.Out.String()
			if strings.Contains(unread, "of the script") {
				t.Fatal(unread)
			}
		}
	}
}

func TestTheExampleInHelpCompiles(t *testing.T) {
	topics := Game.Help.Topics
	help := topics[slices.IndexFunc(topics, func(topic game.Topic) bool { return topic.Name == "scripts" })].Text
	example := strings.ReplaceAll(help[strings.Index(help, "\n  def"):strings.Index(help, "\nAn id")], "\n  ", "\n")
	if p, errs, warnings := content.CompileScript(example, content.ScriptedRoom); p.Function(content.OnSay) == nil || warnings != nil {
		t.Error(errs, warnings)
	}
}

func sortedSet(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// signaturesIn returns the signatures in the sections of the reference that have the given titles.
func signaturesIn(titles ...string) (signatures []string) {
	for _, section := range scriptReference {
		if slices.Contains(titles, section.title) {
			for _, entry := range section.entries {
				signatures = append(signatures, entry.signature)
			}
		}
	}
	return signatures
}

func signaturesOf(class *script.Class) []string {
	signatures := slices.Collect(maps.Keys(class.Fields))
	for _, method := range class.Methods {
		signatures = append(signatures, method.Signature())
	}
	return signatures
}

func handlerSignature(h content.Handler) string {
	return strings.Replace(h.Name, content.OnVerb, "do_WORD", 1) + "(" + strings.Join(h.Params, ", ") + ")"
}

func withoutParameters(signatures []string) (names []string) {
	for _, signature := range signatures {
		name, _, _ := strings.Cut(signature, "(")
		names = append(names, name)
	}
	return names
}

func TestTheScriptReferenceMatchesTheGameAndTheDialect(t *testing.T) {
	same := func(what string, listed, actual []string) {
		t.Helper()
		if !slices.Equal(sortedSet(listed), sortedSet(actual)) {
			t.Errorf("%s: the reference has %q, want %q", what, sortedSet(listed), sortedSet(actual))
		}
	}
	var handlers []string
	for _, h := range content.Handlers {
		handlers = append(handlers, handlerSignature(h))
	}
	same("the handlers", signaturesIn("Handlers"), handlers)

	objects, globals := hooks.Classes()
	names := signaturesIn("Names and functions")
	same("the game's names", names, append(signaturesOf(globals), "me", "room", "realm"))
	same("the dialect's names", withoutParameters(names), content.Dialect.Names)

	var members []string
	for _, class := range objects {
		titles := []string{"Every object"}
		for _, section := range scriptReference {
			if strings.Contains(section.title, " "+class.Name) {
				titles = append(titles, section.title)
			}
		}
		listed := signaturesIn(titles...)
		same("the members of "+class.Name, listed, signaturesOf(class))
		members = append(members, listed...)
	}
	same("the dialect's members", withoutParameters(members), content.Dialect.Members)
}

// referenceAsMarkdown renders a table for each section. The handlers' table also says whose scripts can have each one.
func referenceAsMarkdown() string {
	owners := map[string]string{}
	for _, h := range content.Handlers {
		var kinds []string
		for _, kind := range h.Owners {
			kinds = append(kinds, string(kind))
		}
		owners[handlerSignature(h)] = " " + strings.Join(kinds, ", ") + " |"
	}
	var out strings.Builder
	for _, section := range scriptReference {
		header := "| Name | Meaning |\n|---|---|"
		if section.title == "Handlers" {
			header = "| Handler | When it is called | In the script of |\n|---|---|---|"
		}
		fmt.Fprintf(&out, "\n### %s\n\n%s\n", section.title, header)
		for _, entry := range section.entries {
			fmt.Fprintf(&out, "| `%s` | %s |%s\n", entry.signature, entry.meaning, owners[entry.signature])
		}
	}
	return out.String() + "\n"
}

func TestTheManualHasTheScriptReference(t *testing.T) {
	const begin, end = "<!-- Generated from scriptReference in internal/games/realm. -->\n", "<!-- End of the generated part. -->\n"
	head, rest, hasBegin := strings.Cut(readFile(t, scriptsPage), begin)
	tables, tail, hasEnd := strings.Cut(rest, end)
	if !hasBegin || !hasEnd {
		t.Fatalf("%s needs the lines %q and %q", scriptsPage, begin, end)
	}
	// The package gametest defines this flag.
	if flag.Lookup("update").Value.String() == "true" {
		tables = referenceAsMarkdown()
		if err := os.WriteFile(scriptsPage, []byte(head+begin+tables+end+tail), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	gametest.SameText(t, scriptsPage+" (-update rewrites it)", referenceAsMarkdown(), tables)
}

func TestTheManualHasEveryBuiltIn(t *testing.T) {
	page := readFile(t, scriptsPage)
	for _, word := range slices.Concat(script.Builtins(), script.Methods()) {
		if !strings.Contains(page, "`"+word+"`") {
			t.Errorf("%s lacks %s", scriptsPage, word)
		}
	}
}

// The stage also fails any step that changes a character and does not have it saved.
func TestRandomPlayAndEditsAmongScripts(t *testing.T) {
	layouts := []*content.Layout{abbey(t)}
	edits := []string{
		"porch|lobby", "crypt|tomb", "yard|garth", "item.pearl|item.opal", "bell|gong", "monk|nun", "grub|worm", "ghoul|ghast",
		"reset = 100|reset = 5",
	}
	for _, edit := range edits {
		layouts = append(layouts, abbey(t, strings.Split(edit, "|")...))
	}
	lines := strings.Split("say moon,take all,take all from box,drop all,give all to Bob,give pearl to monk,"+
		"use well,use bun,attack,flee,walk altar,follow Ann,north,north,south,east,west,up,down,down,recall,"+
		"custom ring,custom jump,custom kneel,custom shoo,custom shake,custom spin,leave", ",")
	for seed := range *seeds {
		dice := game.Dice(seed)
		s := gametest.NewStage(t, open(layouts[0], int64(seed), gametest.Pick(&dice, 0, gametest.Pace)), setUps...)
		for range 200 {
			switch name, n := gametest.Pick(&dice, heroNames...), dice.Roll(1, 100); {
			case s.Zone.Hero(s.ID(name)) == nil:
				s.Do(name + " enters")
			case n <= 3:
				s.Step(game.Input{Kind: game.Reload, Layout: gametest.Pick(&dice, layouts...)})
			case n <= 4:
				s.Reopen(s.Zone.Layout)
			case n <= 15:
				s.Do(gametest.Pick(&dice, "wait 3", "wait 40", name+" is patient", name+" drops"))
			default:
				s.Do(name + "> " + gametest.Pick(&dice, lines...))
			}
			checkSaved(s)
			if len(s.Zone.Heroes) == 0 && s.Zone.Timers.Next() != 0 {
				t.Fatalf("seed %d: an empty realm has the timers %v", seed, s.Zone.Timers)
			}
		}
		if out := s.Out.String(); strings.Contains(out, "a fault in the server") {
			t.Fatal(out)
		}
	}
}
