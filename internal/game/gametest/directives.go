package gametest

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// commonSetUps open a zone or change it directly, without going through its rules.
var commonSetUps = []Directive{
	On(`play (\w+)`, func(s *Stage, a Args) { s.Open(game.Spec{Kind: game.Kind(a[1])}, 1) }),
	On(`pace (\d+)`, func(s *Stage, a Args) { s.Zone.Pace = game.Tick(a.Num(1)) }),
	On(`(\w+) has (\d+) health`, func(s *Stage, a Args) { s.Hero(a[1]).Health = a.Num(2) }),
	On(`(\w+) has (\d+) gold`, func(s *Stage, a Args) { s.Hero(a[1]).Gold = a.Num(2) }),
	On(`(\w+) stands at (\S+)`, func(s *Stage, a Args) { s.Hero(a[1]).Room = s.Room(a[2]).ID }),
}

// actions change a zone only through Step. The first directive that matches a line is used.
var actions = []Directive{
	On(`(\w+) enters`, func(s *Stage, a Args) { s.Send(a[1], game.Input{Kind: game.Enter, Text: a[1]}) }),
	On(`(\w+) knocks`, func(s *Stage, a Args) { s.note(s.ID(a[1]), cmp.Or(s.Zone.JoinRefusal(s.ID(a[1])), "admitted")) }),
	On(`(\w+) drops`, func(s *Stage, a Args) { s.Send(a[1], game.Input{Kind: game.Away, Until: s.Now}) }),
	On(`(\w+) is away`, func(s *Stage, a Args) { s.Send(a[1], game.Input{Kind: game.Away}) }),
	On(`(\w+) is away for (\d+) paces?`, func(s *Stage, a Args) {
		s.Send(a[1], game.Input{Kind: game.Away, Until: s.after(a.Num(2))})
	}),
	On(`(\w+) returns`, func(s *Stage, a Args) { s.Send(a[1], game.Input{Kind: game.Back}) }),
	On(`wait`, func(s *Stage, _ Args) { s.wait(1) }),
	On(`wait (\d+)`, func(s *Stage, a Args) { s.wait(a.Num(1)) }),
	On(`wait for the fight`, func(s *Stage, _ Args) { s.WaitForFights() }),
	On(`reseed (\d+) size (\d+)`, func(s *Stage, a Args) {
		s.Step(game.Input{Kind: game.Reseed, Seed: int64(a.Num(1)), Number: a.Num(2)})
	}),
	On(`(\w+)> leave`, func(s *Stage, a Args) { s.Send(a[1], game.Input{Kind: game.Leave}) }),
	On(`(\w+)> invite (\w+)`, func(s *Stage, a Args) { s.Send(a[1], game.Input{Kind: game.Invite, Friend: s.ID(a[2])}) }),
	On(`(\w+)> (.+)`, func(s *Stage, a Args) {
		in := game.Input{Kind: game.Go, Text: a[2]} // A word that is not a verb is taken as an exit.
		word, rest := text.CutWord(a[2])
		verbs := s.Zone.Verbs()
		if i := slices.IndexFunc(verbs, func(v game.Verb) bool { return v.Name == word }); i >= 0 {
			in = game.Input{Kind: verbs[i].InputKind(), Text: rest}
		}
		s.Send(a[1], in)
	}),
	On(`(\w+) as staff> (.+)`, func(s *Stage, a Args) {
		word, rest := text.CutWord(a[2])
		s.Send(a[1], game.Input{Kind: game.InputKind(game.StaffPrefix + word), Text: rest, Role: game.Staff})
	}),
}

// A Directive is one form of line in a script.
type Directive struct {
	pattern *regexp.Regexp
	run     func(*Stage, Args)
}

// On returns a directive for the lines that match the whole of a regular expression.
func On(pattern string, run func(*Stage, Args)) Directive {
	return Directive{regexp.MustCompile("^" + pattern + "$"), run}
}

// find returns a function that carries out a line, or nil if no directive matches.
func find(s *Stage, line string, lists ...[]Directive) func() {
	for _, d := range slices.Concat(lists...) {
		if match := d.pattern.FindStringSubmatch(line); match != nil {
			return func() { d.run(s, match) }
		}
	}
	return nil
}

// Args are the groups that a pattern matched, numbered from 1.
type Args []string

// Num returns a group as a number. The pattern must allow only digits there.
func (a Args) Num(i int) int {
	n, err := strconv.Atoi(a[i])
	if err != nil {
		panic(err)
	}
	return n
}

// Open puts a new zone on the stage.
func (s *Stage) Open(spec game.Spec, seed int) { s.Zone = NewZone(spec, int64(seed), Pace) }
