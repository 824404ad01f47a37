package session

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"catacomb/internal/client/display"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/starter"
)

var (
	// defaultRuleWords must not be shown in a realm that has left the default rules behind.
	defaultRuleWords = strings.Fields("warden lamplighter mourner breath coin coins sword bread gold")
	// englishWords are common in the game's English, and are not Spanish words.
	englishWords = strings.Fields(`the you your yours is are was be been and or of to in on at it its for from with that this there here not
		nothing nobody have can cannot will what who where which type try one an by as if up down north south east west exits help look take
		quest quests health level day night hour room rooms new next carry carrying says commands welcome things people move hero skills
		realms scripts`)
)

func (p *client) missesWords(unwanted []string, screen string) {
	p.Helper()
	for line := range strings.Lines(screen) {
		words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) })
		if i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(unwanted, word) }); i >= 0 {
			p.Errorf("unwanted %q in %q", words[i], line)
		}
	}
}

// A step is some commands that are separated by commas, and a text that they must show.
type step struct{ commands, shows string }

// plays takes some steps, and returns all that they showed.
func (p *client) plays(steps ...step) (screen string) {
	p.Helper()
	for _, s := range steps {
		for command := range strings.SplitSeq(s.commands, ", ") {
			p.types(command).waits(300 * time.Millisecond)
		}
		screen += p.unread()
		p.reads(s.shows).skips()
	}
	return screen
}

// A personsDisplay is plain text that is given tips, as a person's terminal is.
type personsDisplay struct{ display.Plain }

func (*personsDisplay) Needs() display.Needs { return display.Needs{Hints: true} }

// amongExamples logs a person in to a server that has the example worlds.
func (r *testServer) amongExamples(name string) *client {
	r.worlds = "../examples"
	r.restart()
	return r.connect(withKey(name), func(c *Conn) { c.Display = new(personsDisplay) }).types(name).skips()
}

func TestTheMysteryIsSolvedWithNoEnglish(t *testing.T) {
	onServer(t, func(r *testServer) {
		p := r.amongExamples("Ana")
		screen := p.plays(
			step{"play misterio", "Eres detective"},
			step{"ayuda, órdenes, ayuda mirar, ayuda investigar, ayuda caso", "Hay tres pistas"},
			step{"inventario, estado, hora, salidas, misiones, habilidades, otear, creditos", "Cuaderno"}, //nolint:misspell // It is Spanish.
			step{"xyzzy, mirra, coger piano, arriba, abrir ventana, dar cuaderno, hablar con nadie, ayuda xyzzy, atacar directora", ""},
			step{"hablar con la directora, pista, acusar a Carmen", "Primero necesito tres pistas"},
			step{"decir hola, sonreir, dejar cuaderno, usar cuaderno, oeste, mirar cartel, coger carta, leer carta", "préstamo"},
			step{"norte, mirar a Carmen, preguntar a Carmen por la llave, preguntar a carmen por el cafe", "Café solo"},
			step{"este, hablar con tomas, preguntar a Tomás por el tiempo, norte, investigar", "tiene llave"},
			step{"este, investigar, leer cuaderno", "Tiene llave."},
			step{"este, coger lampara, oeste, investigar", "pies pequeños"},
			step{"bajar, investigar", "te sacan a la plaza"},
			step{"norte, mapa, acusar a ines", "nunca bebe café"},
			step{"acusar a Carmen", "detrás del reloj"},
		)
		p.waits(time.Minute)
		screen += p.plays(
			step{"norte, oeste, subir, investigar", "De noche casi nadie te ve"},
			step{"bajar, sur, este, dar la mascara a la directora, misiones", "Caso cerrado"},
		)
		p.missesWords(slices.Concat(englishWords, defaultRuleWords), screen)
	})
}

func TestTheMysterysFootprintsNeedTheNightOrTheLamp(t *testing.T) {
	onServer(t, func(r *testServer) {
		p := r.amongExamples("Ana").types("play misterio\nnorte\nnorte\neste\ninvestigar")
		p.waits(time.Second).misses("huellas").reads("La gente te mira")
		p.waits(90 * time.Second).reads("Se hace de noche").types("investigar").reads("huellas")
	})
}

func TestDriftShowsNothingOfTheDefaultRules(t *testing.T) {
	onServer(t, func(r *testServer) {
		p := r.amongExamples("Ann")
		screen := p.plays(
			step{"play drift, help, commands, calling, skills, inventory, score, list, buy stim, sell clip, talk pilot", "You are a marine"},
			step{"help score, help give, help take, help attack, help flee, help rest, help shoot, help oxygen", "a minute of oxygen"},
			step{"east, east, south, consider loader, shoot loader", "cargo loader"},
		)
		screen += p.waits(time.Second).types("auto").waits(time.Minute).plays(step{"score, map", "20 scrip"})
		p.missesWords(defaultRuleWords, screen)
	})
}

// guideBlock finds a guide's examples of files, and of play.
var guideBlock = regexp.MustCompile("(?s)```(toml|play)\n(.*?)```")

// Each example of play is by a new hero, in the starter realm with all of the page's examples of files so far.
func TestTheGuidesToRulesAndLanguagesPlayAsShown(t *testing.T) {
	for _, name := range []string{"rules.md", "languages.md"} {
		page, err := os.ReadFile("../docs/building/" + name)
		if err != nil {
			t.Fatal(err)
		}
		var additions []string
		for i, block := range guideBlock.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1) {
			if block[1] == "toml" {
				additions = append(additions, block[2])
				continue
			}
			soFar := slices.Clone(additions)
			t.Run(fmt.Sprint(name, i), func(t *testing.T) {
				onServer(t, func(r *testServer) {
					r.servesStarterWith(soFar)
					r.keyed("Ann").types("play millbrook").playsAsShown(block[2])
				})
			})
		}
	}
}

// servesStarterWith adds texts to the starter realm. The first line of each names its file, and perhaps a table to put it under.
func (r *testServer) servesStarterWith(additions []string) {
	r.worlds = r.TempDir()
	dir := filepath.Join(r.worlds, "millbrook")
	r.must(starter.Write(dir))
	r.must(os.Mkdir(filepath.Join(dir, "rules"), 0o755))
	for _, addition := range additions {
		place, lines, _ := strings.Cut(strings.TrimPrefix(addition, "# "), "\n")
		file, table, isUnder := strings.Cut(place, ", under ")
		old, _ := os.ReadFile(filepath.Join(dir, file)) // The file may be new.
		contents := string(old) + "\n" + lines
		if isUnder {
			contents = strings.Replace(string(old), "\n"+table, "\n"+table+"\n"+lines, 1)
		}
		r.must(os.WriteFile(filepath.Join(dir, file), []byte(contents), 0o644))
	}
	world, err := native.Load(dir)
	r.must(err)
	if len(world.Warnings) > 0 {
		r.Errorf("warnings: %v", world.Warnings)
	}
	r.restart()
}

func (p *client) playsAsShown(example string) {
	p.Helper()
	for line := range strings.SplitSeq(strings.TrimSpace(example), "\n") {
		var seconds int
		if typed, isTyped := strings.CutPrefix(line, "> "); isTyped {
			p.skips().types(typed)
		} else if _, err := fmt.Sscanf(line, "(%d seconds pass)", &seconds); err == nil {
			p.waits(time.Duration(seconds) * time.Second)
		} else {
			p.reads(line)
		}
	}
}
