package triggers

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// This file has the command triggers, which hear a line before the game does.

// maxWatched is how many words a session is told that triggers listen for. Beyond that, it is told that they listen for all.
const maxWatched = 32

// listeners returns the command triggers that hear an actor, in the order in which they are asked.
func (e *Engine) listeners(a actions.Actor) candidates {
	room := e.realm.Peek(a.Room())
	if room == nil || !e.realm.IsFitted(room) {
		return nil
	}
	all := ofMonsters(e, ofRoom(e, nil, room, dg.Command), room, a, dg.Command)
	keepIf := func(where int, more candidates) {
		for _, c := range more {
			if c.Number&where != 0 {
				all = append(all, c)
			}
		}
	}
	if a.Hero != nil {
		keepIf(dg.WhenWorn, ofThings(e, nil, a.Hero.Worn, a, dg.Command))
	}
	keepIf(dg.WhenCarried, ofThings(e, nil, carriedBy(a), a, dg.Command))
	keepIf(dg.WhenInRoom, ofFloor(e, nil, room, dg.Command))
	return all
}

// Watched returns the starts of the words that the triggers near a hero listen for.
func (e *Engine) Watched(h *game.Hero) (starts []string) {
	if !actions.HasTriggers(e.realm) {
		return nil
	}
	for _, c := range e.listeners(actions.Hero(h)) {
		if !slices.Contains(starts, c.Argument) {
			starts = append(starts, c.Argument)
		}
		if len(starts) > maxWatched {
			return []string{dg.AnyWord}
		}
	}
	return starts
}

// attempt offers a line that a player has typed to the command triggers, and records whether one of them took it.
func (e *Engine) attempt(h *game.Hero, line string, isMuted bool) {
	r := e.realm
	r.Room(h.Room)
	word, rest := text.CutWord(line)
	output := r.Output()
	isTaken := e.intercept(actions.Hero(h), typedCommand{dg.Quote(word), dg.Quote(e.withKeywords(h, rest)), isMuted})
	state.Of(h).Intercepted = isTaken
	if isTaken && r.Output() == output && !e.hasBudget() {
		r.Show(h, event.Refused{Reason: actions.Explain(r, actions.TooMuch)})
	}
	if isTaken {
		r.Prompt(h)
	}
}

// withKeywords replaces each identity that a button has sent, such as #12, with the word that a player would have typed.
func (e *Engine) withKeywords(h *game.Hero, typed string) string {
	if !strings.Contains(typed, "#") {
		return typed
	}
	words := strings.Fields(typed)
	for i, word := range words[:min(len(words), 4)] {
		id, isRef := entity.ParseRef(word)
		if !isRef {
			continue
		}
		if p, isFound := e.locateNear(id, actions.Hero(h)); isFound {
			words[i], _ = dg.CutWord(keywordsOf(e.realm.Catalog.Item(p.Kind)))
		}
		for _, m := range e.realm.Peek(h.Room).Monsters {
			if m.ID == id {
				words[i], _ = dg.CutWord(cmp.Or(m.Prototype().Keywords, content.WithoutArticle(m.Prototype().Name)))
			}
		}
	}
	return strings.Join(words, " ")
}

func keywordsOf(item *content.Item) string {
	return cmp.Or(item.Keywords, content.WithoutArticle(item.Name))
}

// A typedCommand is a line that is offered to the command triggers.
type typedCommand struct {
	word, rest string
	isMuted    bool
}

// heardBy returns what a trigger hears of a command. It may repeat that to others, so a muted hero can give it no words of their own.
func (c typedCommand) heardBy(e *Engine, t *content.Trigger) (word, rest string) {
	if !c.isMuted {
		return c.word, c.rest
	}
	const maxWords = 8
	e.realm.Charge(len(t.Program.Source) / 4)
	known := strings.FieldsFunc(strings.ToLower(t.Program.Source), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	// An abbreviation or a name such as 2.sword must still be heard, or a muted hero could get past a trigger that bars it.
	isOwnWord := func(word string) bool {
		word = strings.ToLower(strings.TrimLeft(word, "0123456789."))
		return !slices.ContainsFunc(known, func(own string) bool { return strings.HasPrefix(own, word) })
	}
	word = c.word
	if isOwnWord(word) && dg.CommandFor(word) == "" {
		word = t.Argument
	}
	words := strings.Fields(c.rest)
	return word, strings.Join(slices.DeleteFunc(words[:min(len(words), maxWords)], isOwnWord), " ")
}

// intercept runs the command triggers that listen for a word, until one takes the command. It reports whether one did.
func (e *Engine) intercept(a actions.Actor, typed typedCommand) (isTaken bool) {
	for _, c := range e.listeners(a) {
		if !e.realm.IsPresent(a) || e.isSwamped() {
			return true
		}
		if !dg.MatchesCommand(c.Argument, typed.word) || !e.isReady(c) {
			continue
		}
		word, rest := typed.heardBy(e, c.Trigger)
		if !e.hasBudget() || e.start(c.owner, c.Trigger, "actor", e.actorRef(a), "cmd", word, "arg", rest) {
			return true
		}
	}
	return false
}

// force has a hero carry out a command of the realm. Talk is shown as the world's own text, so nobody takes it for the player's.
func force(x *execution, h *game.Hero, line string) {
	r := x.realm
	word, rest := dg.CutWord(line)
	if x.intercept(actions.Hero(h), typedCommand{word: word, rest: rest}) || !r.IsPresent(actions.Hero(h)) {
		return
	}
	word = text.Fold(word)
	command := cmp.Or(dg.CommandFor(word), word)
	if express(x, actions.Hero(h), command, rest) {
		return
	}
	rest = withButtonRefs(x, rest)
	verb := cmp.Or(actions.VerbNamed(r, command), actions.VerbNamed(r, word))
	if content.DirectionOf(command) != nil {
		verb = r.Verb(game.Go)
		rest = command
	}
	if verb == nil || verb.Takes.IsTalk() {
		x.slip("a hero cannot be forced to %.40s", word)
		return
	}
	x.Charge(forceWork)
	// The hero is prompted once, when the trigger has had its turn.
	c := state.Of(h)
	c.Postponed++
	verb.Run(r.Zone, h, rest)
	c.Postponed = max(0, c.Postponed-1)
	r.HeroChanged(h)
	if !slices.Contains(x.unprompted, h) {
		x.unprompted = append(x.unprompted, h)
	}
}

// forceWork is the price of a forced command, besides what the command itself charges.
const forceWork = 150

// withButtonRefs rewrites the values in a command that stand for something, into the words by which a verb knows them.
func withButtonRefs(x *execution, command string) string {
	words := strings.Fields(command)
	for i, word := range words {
		id, isRef := dg.ParseRef(word)
		switch s := x.resolve(id); {
		case !isRef:
		case s.Hero != nil:
			words[i] = s.Hero.Name
		case s.Monster != nil:
			words[i] = s.Monster.ID.Ref()
		case s.thing != 0:
			words[i] = s.thing.Ref()
		}
	}
	return text.Clean(dg.Unquote(strings.Join(words, " ")))
}
