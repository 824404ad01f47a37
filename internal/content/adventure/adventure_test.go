package adventure

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// One world in each dialect.
const (
	numbered = `1
Café
A small café.
-----
NORTH 2/KEY
SOUTH 1

2
Yard
A wet yard.
-----
SOUTH 1
JUMP 0
`
	named = `Cafe
Café
A small café.
-----
NORTH: Yard/KEY
SOUTH: Cafe

Yard
Yard
A wet yard.
-----
SOUTH: Cafe
JUMP: EXIT
`
	tabbed = "1\tCafé\tA small café.\n2\tYard\tA wet yard.\n\n" +
		"1\tNORTH\t2/KEY\tSOUTH\t1\n2\tSOUTH\t1\tJUMP\t0\n\nKEY\ta key\t0\n"
	key = "KEY\na key\nPLAYER\n"
)

// files are the contents of a folder, by name.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := make(fstest.MapFS)
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return fsys
}

func (f files) load(t testing.TB) *World {
	t.Helper()
	world, err := LoadFS(f.fs())
	check(t, err)
	return world
}

func (f files) write(t testing.TB, dir string) string {
	t.Helper()
	for name, data := range f {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(t, os.WriteFile(path, []byte(data), 0o600))
	}
	return dir
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// says checks that err is a Problem with a fix, and starts as wanted.
func says(t *testing.T, err error, want string) {
	t.Helper()
	if p, ok := errors.AsType[worldfile.Problem](err); !ok || p.Fix == "" || !strings.HasPrefix(p.Error(), want) {
		t.Errorf("\n got %v\nwant %s...", err, want)
	}
}

// outline gives each room as number|name|description|exits.
func outline(layout *content.Layout) (rooms []string) {
	for _, room := range layout.Rooms {
		var exits []string
		for _, e := range room.Exits {
			to := "end"
			if e.To != content.GameOver {
				to = fmt.Sprint(layout.Room(e.To).Number)
			}
			exits = append(exits, strings.TrimSpace(e.Verb+" "+to+" "+e.Needs))
		}
		rooms = append(rooms, fmt.Sprintf("%d|%s|%s|%s", room.Number, room.Name, room.Description, strings.Join(exits, ",")))
	}
	return rooms
}

func TestEveryDialectGivesTheSameWorld(t *testing.T) {
	for _, f := range []files{
		{"Rooms.txt": numbered, "Objects.txt": key},
		{"Rooms.txt": named, "items.TXT": key},
		{"Adv.dat": tabbed},
	} {
		world := f.load(t)
		equal(t, "rooms", outline(world.Layout), []string{"1|Café|A small café.|north 2 KEY,south 1", "2|Yard|A wet yard.|south 1,jump end"})
		equal(t, "objects", world.Layout.Objects, []content.Object{{Name: "KEY", Description: "a key", Carried: true}})
		equal(t, "warnings", world.Warnings, nil)
	}
}

func TestAFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	swap := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	above := func(heading string) func(string) string { return func(s string) string { return heading + s } }
	in := func(e encoding.Encoding) func(string) string {
		return func(s string) string {
			s, err := e.NewEncoder().String(s)
			check(t, err)
			return s
		}
	}
	for name, save := range map[string]func(string) string{
		"BOM":              above("\ufeff"),
		"UTF-16LE":         in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":         in(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"Windows-1252":     in(charmap.Windows1252),
		"CRLF":             swap("\n", "\r\n"),
		"CR":               swap("\n", "\r"),
		"CR CR LF":         swap("\n", "\r\r\n"),
		"no final newline": strings.TrimSpace,
		"trailing blanks":  swap("\n", " \t\n"),
		"indented":         swap("\n", "\n  "),
		"blank lines":      swap("\n\n", "\n\n\n\n", "-----\n", "\n-----\n\n", "KEY\n", "KEY\n\n"),
		"no blank lines":   swap("1\n\n2\nY", "1\n2\nY", "Cafe\n\n", "Cafe\n"),
		"double spacing":   swap("\n", "\n\n"),
		"lower case":       swap("NORTH", "north", "KEY", "key", "EXIT", "exit", "PLAYER", "player", ": Yard", ": yard"),
		"short verbs":      swap("NORTH", "N", "SOUTH", "s"),
		"tabs":             swap("H ", "H\t", ": ", ":\t"),
		"commas":           swap("H ", "H,"),
		"colons":           swap("H ", "H : ", ": ", ":"),
		"key after blank":  swap("/KEY", " KEY"),
		"other rules":      swap("-----", "=="),
		"comments":         above("# Mine\n// 2024\n"),
		"one-word title":   above("Cave\n\n"),
		"title and author": above("Cave\nby Ann\n\n"),
		"underlined title": above("\nMy cave\n=======\n\n"),
		"escapes":          swap("wet", "\x1b[31mwet\a\u202e"),
	} {
		t.Run(name, func(t *testing.T) {
			for _, clean := range []files{{"Rooms.txt": numbered, "Objects.txt": key}, {"Rooms.txt": named, "Objects.txt": key}, {"Adv.dat": tabbed}} {
				saved := make(files)
				for file, data := range clean {
					saved[file] = save(data)
				}
				if got := saved.load(t).Layout; got.Digest != clean.load(t).Layout.Digest {
					t.Errorf("%q gives %q and %v", saved, outline(got), got.Objects)
				}
			}
		})
	}
}

func TestShapesOfRoom(t *testing.T) {
	for name, c := range map[string]struct {
		file string
		want []string
	}{
		"no rule":          {"1\nSouth 2\nGo on.\nNorth 2\n\nUp 1\n2\nB\n", []string{"1|South 2|Go on.|north 2,up 1", "2|B||"}},
		"closing rule":     {"1\nA\nText.\nUP 2\n++++\n2\nB\n----\nUP 1\n____\n", []string{"1|A|Text.|up 2", "2|B||up 1"}},
		"room 0 is real":   {"7\nA\n--\nUP 0\nIN -1\n0\nB\n--\nUP 007\n", []string{"7|A||up 0", "0|B||up 7"}},
		"any word":         {"1\nA\n--\n* 1\n1234 EXIT\nUP 1/brass key\n", []string{"1|A||* 1,1234 end,up 1 BRASS KEY"}},
		"verse":            {"1\nA\n  Roses\n    are red\n\n  -\n--\nUP 1\n", []string{"1|A|Roses\n  are red\n\n-|up 1"}},
		"paragraphs":       {"A\n-\nOne.\n\nAnd two.\n--\nUP: Exit\n\nExit\nB\n--\n", []string{"1||One.\n\nAnd two.|up 2", "2|B||"}},
		"ids by case":      {"a\nA\n--\nUP: A\n\nA\nB\n--\nUP: a\n", []string{"1|A||up 2", "2|B||up 1"}},
		"spreadsheet":      {"1\t\"A\"\t\"Say \"\"hi\"\".\"\t\t\n\t\t\n1\tUP\t1\n", []string{`1|"A"|Say "hi".|up 1`}},
		"gap in a section": {"1\tA\tx\n\n2\tB\ty\n\n1\tUP\t2\n\n2\n", []string{"1|A|x|up 2", "2|B|y|"}},
	} {
		t.Run(name, func(t *testing.T) {
			world := files{"Rooms.txt": c.file}.load(t)
			equal(t, "rooms", outline(world.Layout), c.want)
		})
	}
}

func TestSynonyms(t *testing.T) {
	want := map[string]string{"d": "north", "q": "quit", "lamp": "light"}
	const list = "D=NORTH\n\n# more\nq = quit\nLAMP\tLIGHT"
	equal(t, "beside .txt", files{"MyRooms.txt": numbered, "MySynonyms.txt": list}.load(t).Layout.Synonyms, want)
	equal(t, "beside .dat", files{"MyAdv.dat": tabbed, "Synonyms.dat": list}.load(t).Layout.Synonyms, want)
}

func TestNamesAndTitles(t *testing.T) {
	for file, want := range map[string][2]string{
		"HauntedHouseRooms.txt": {"hauntedhouse", "Haunted House"},
		"old_mill_rooms.TXT":    {"old-mill", "Old Mill"},
		"My Farm/Rooms.txt":     {"my-farm", "My Farm"},
		"cave.world":            {"cave", "Cave"},
		"!/Room.txt":            {"adventure", "Adventure"},
	} {
		world, err := Load(filepath.Join(files{file: numbered}.write(t, t.TempDir()), file))
		check(t, err)
		equal(t, file, [2]string{world.Layout.Name, world.Layout.Title}, want)
	}
}

// The published samples state no licence, so they are kept outside the repository.
func TestPublishedSamples(t *testing.T) {
	dir := filepath.Join("..", "..", "..", "..", "shared", "sample-worlds")
	index, err := os.ReadFile(filepath.Join(dir, "index.tsv"))
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("the sample worlds are missing: %v", err)
	}
	check(t, err)
	for _, row := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		f := strings.Split(row, "\t")
		set, file, counts, verdict, notes := f[0], f[1], f[2:5], f[5], f[9]
		t.Run(set, func(t *testing.T) {
			for _, path := range []string{set, file} {
				world, err := Load(filepath.Join(dir, path))
				if verdict == "reject" {
					says(t, err, filepath.Join(dir, file)+":1: ")
					continue
				}
				check(t, err)
				equal(t, "counts", strings.Fields(fmt.Sprintln(len(world.Layout.Rooms), world.Exits, len(world.Layout.Objects))), counts)
				equal(t, "has warnings", len(world.Warnings) > 0, verdict == "warn")
				if listed := regexp.MustCompile(`WARN .*\((.*)\)`).FindStringSubmatch(notes); listed != nil {
					onLine := func(p worldfile.Problem, line string) bool { return fmt.Sprint(p.Line) == line }
					equal(t, "warns of the lines listed", slices.EqualFunc(world.Warnings, strings.Split(listed[1], ", "), onLine), true)
				}
			}
		})
	}
}
