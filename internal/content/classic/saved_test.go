package classic

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func replacing(pattern, with string) func(string) string {
	return func(s string) string { return regexp.MustCompile(pattern).ReplaceAllString(s, with) }
}

func changing(pattern string, change func(string) string) func(string) string {
	return func(s string) string { return regexp.MustCompile(pattern).ReplaceAllStringFunc(s, change) }
}

func encoded(as encoding.Encoding) func(string) string {
	return func(s string) string {
		// Encoding cannot fail, because the worlds use only Latin-1 letters.
		s, _ = as.NewEncoder().String(s)
		return s
	}
}

// numberLine matches a line of numbers, flags and dice, or a reset.
const numberLine = `(?m)^(\S+ )+-?\d+( [A-Z])?$`

var savings = map[string]func(string) string{
	"CRLF":             replacing(`\n`, "\r\n"),
	"CR":               replacing(`\n`, "\r"),
	"mixed line ends":  replacing(`~\n`, "~\r\n"),
	"LFCR":             replacing(`\n`, "\n\r"),
	"Latin-1":          encoded(charmap.ISO8859_1),
	"UTF-16":           encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"byte order mark":  replacing(`^`, "\ufeff"),
	"no last line end": replacing(`\n$`, ""),
	"padding":          replacing(`\$(~?)\n$`, "$$$1\n\x1a\x00\x00"),
	"trailing spaces":  replacing(`\n`, strings.Repeat(" ", 40)+"\t\n"),
	"tabs":             changing(numberLine, replacing(` `, "\t")),
	"wide spaces":      changing(numberLine, replacing(`^| `, "   ")),
	"blank lines":      changing(numberLine+`|^#\d+$`, replacing(`^`, "\n\n")),
	"lower case":       changing(`(?m)^(#[A-Z]+|D\d$|[SEAF]$|[MOGEPDRTV] \d|End|Name|Credits|FOOD|LIQ)`, strings.ToLower),
	"upper case":       changing(`(?m)^(weapon|potion|container|portal|stand|sleep) |\dd\d|'[a-z ]+'|spec_\w+|v3\.0|^\w+\.[a-z]{3}$`, strings.ToUpper),
}

func TestFilesSavedAgainReadTheSame(t *testing.T) {
	for _, name := range []string{"saltings", "highmoor"} {
		want := testWorld(t, name).load(t)
		for how, save := range savings {
			t.Run(name+"/"+how, func(t *testing.T) {
				world := testWorld(t, name)
				for file := range world {
					if file != settingsName {
						world[file] = save(world[file])
					}
				}
				equal(t, "nothing was changed", maps.Equal(world, testWorld(t, name)), false)
				got := world.load(t).warns()
				got.sameAs(want)
				equal(t, "unknown lines", got.passed("lines"), want.passed("lines"))
			})
		}
	}
}

func TestEachFileHasItsOwnEncoding(t *testing.T) {
	world := testWorld(t, "saltings").edit(t, "mob/30.mob", "the chandler", "the émigré")
	want := world.load(t)
	for i, file := range slices.Sorted(maps.Keys(world)) {
		world[file] = savings[[]string{"CRLF", "CR", "byte order mark"}[i%3]](world[file])
	}
	world["wld/30.wld"] = savings["Latin-1"](testWorld(t, "saltings")["wld/30.wld"])
	world.load(t).warns().sameAs(want)
}
