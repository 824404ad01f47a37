package triggers

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/socials"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// This file has all that a trigger shows to heroes. All of it is marked as the builder's text.

// textWork is the price of showing a line, besides one unit for each of its bytes. That bounds what a realm can show in a second.
const textWork = 30

func nameOf(a actions.Actor) string { return text.Capitalize(a.Noun().Text) }

// readable turns a script's text into what a hero reads. A value that stands for someone becomes their name, or a pronoun if one of
// the marks | ^ & * comes before it. The reader may be nil.
func readable(x *execution, words string, reader *game.Hero) string {
	x.Charge(textWork + len(words))
	var result strings.Builder
	for !x.isOverLimit() {
		before, id, after := dg.CutRef(words)
		if id == 0 {
			break
		}
		mark := ""
		if n := len(before); n > 0 && strings.Contains("~|^&*`", before[n-1:]) {
			mark = before[n-1:]
			before = before[:n-1]
		}
		result.WriteString(before + mention(x, x.resolve(id), mark, reader))
		words = after
	}
	return text.Clean(dg.Unquote(strings.TrimSpace(result.String() + words)))
}

func mention(x *execution, s subject, mark string, reader *game.Hero) string {
	switch {
	case s.thing != 0:
		p, _ := x.locate(s.thing)
		return x.realm.Catalog.Item(p.Kind).Name
	case !s.isActor():
		return "someone"
	case s.Hero == reader && reader != nil && (mark == "|" || mark == "^"):
		return "your"
	case s.Hero == reader && reader != nil && mark != "":
		return "you"
	case mark == "|":
		return s.Noun().Text + "'s"
	}
	if field := map[string]string{"^": "hisher", "&": "heshe", "*": "himher"}[mark]; field != "" {
		return pronouns[field][sexOf(x.Engine, s.Actor)]
	}
	return s.Noun().Text
}

func narration(line string) event.Event { return view.Narration{Words: text.Capitalize(line)} }

// narrate carries out one of the actions that show a line.
func narrate(x *execution, action, rest string) {
	r := x.realm
	first, words := dg.CutWord(rest)
	switch action {
	case "echo":
		echo(x, x.here().ID, rest, nil)
	case "asound":
		here := x.here()
		for i := 0; i < len(here.Exits) && !x.isOverLimit(); i++ {
			if to := here.Exits[i].To; to != here.ID {
				echo(x, to, rest, nil)
			}
		}
	case "send":
		if h := x.findActor(first).Hero; h != nil && words != "" {
			r.Show(h, narration(readable(x, words, h)))
		}
	case "echoaround":
		if s := x.findActor(first); s.isActor() {
			echo(x, s.Room(), words, s.Hero)
		}
	case "zoneecho":
		if room := x.findRoom(first); room != nil && words != "" {
			showArea(x, room.Area.ID, narration(readable(x, words, nil)))
		}
	case "recho":
		second, words := dg.CutWord(words)
		last := dg.ToInt(second)
		for vnum := dg.ToInt(first); vnum <= last && !x.isOverLimit(); vnum++ {
			x.Charge(2 * state.LookupWork)
			if room := r.Layout.RoomByVnum(vnum); room != nil {
				echo(x, room.ID, words, nil)
			}
		}
	}
}

// echo shows a line to a room, apart from one hero, who may be nil. The monsters there see it too.
func echo(x *execution, room content.RoomID, words string, except *game.Hero) {
	r := x.realm
	if words == "" || r.Peek(room) == nil {
		return
	}
	line := readable(x, words, nil)
	actions.Echo(r, room, narration(line), x.actor().Hero, except)
	actions.TellTriggers(r, actions.Happening{Event: dg.Act, Room: room, Actor: x.owner.Actor, Words: dg.Quote(text.Capitalize(line))})
}

func showArea(x *execution, area string, e event.Event) {
	r := x.realm
	x.Charge(len(r.Heroes) / 8)
	r.ShowWhere(e, func(h *game.Hero) bool { return state.Of(h).Area == area })
}

// express carries out a command by which a monster, or a hero who is forced to, talks or gestures. It reports whether the command is one.
func express(x *execution, a actions.Actor, command, rest string) bool {
	r := x.realm
	room := a.Room()
	if a.Monster != nil {
		room = x.here().ID
	}
	says := func(key, words string) event.Event {
		return narration(r.Words.Text(key, "who", nameOf(a), "words", readable(x, words, nil)))
	}
	switch command {
	case "say":
		if rest == "" {
			break
		}
		if a.Monster != nil {
			actions.Echo(r, room, view.NewSpeech(r.State, a.Monster.Prototype(), readable(x, rest, nil)), x.actor().Hero, nil)
		} else {
			actions.Echo(r, room, says("trigger_says", rest), a.Hero, nil)
		}
		actions.TellTriggers(r, actions.Happening{Event: dg.Speech, Room: room, Actor: a, Words: dg.Quote(readable(x, rest, nil))})
	case "emote":
		if rest != "" {
			echo(x, room, nameOf(a)+" "+rest, nil)
		}
	case "tell", "whisper", "ask":
		name, words := dg.CutWord(rest)
		if h := x.findActor(name).Hero; h != nil && words != "" && a.Monster != nil {
			r.Show(h, says("trigger_"+command+"s", words))
		}
	case "shout", "holler", "gossip":
		showArea(x, r.Layout.Room(room).Area.ID, says("trigger_shouts", rest))
	default:
		if !slices.Contains(dg.Socials, command) {
			return false
		}
		name, _ := dg.CutWord(rest)
		gesture(x, a, command, x.findActorIn(r.Room(room), name).Actor, room)
	}
	return true
}

// directSocials are done to someone, where any other is done at them.
var directSocials = strings.Fields(`caress comb cuddle embrace kiss lick massage nibble nuzzle ogle pet punch ruffle slap snuggle spank
	squeeze tackle tap taunt tickle worship`)

// gesture shows a social. One that players do not have is told in English, from its own name.
func gesture(x *execution, a actions.Actor, social string, target actions.Actor, room content.RoomID) {
	r := x.realm
	x.Charge(4 * textWork)
	whom := ""
	if target != (actions.Actor{}) && target != a {
		whom = target.Noun().Text
	}
	line := func(v event.View) event.Event {
		if socials.Has(social) {
			return narration(r.Words.For(v, socials.KeyPrefix+social, "who", nameOf(a), "whom", whom))
		}
		if v == event.Target {
			return narration(plainSocial(a, social, "you"))
		}
		return narration(plainSocial(a, social, whom))
	}
	if whom != "" && target.Hero != nil {
		r.Show(target.Hero, line(event.Target))
	}
	r.ShowRoom(room, target.Hero, line(event.Bystander))
	actions.TellTriggers(r, actions.Happening{Event: dg.Act, Room: room, Actor: a, Target: target, Social: social})
}

// seenSocial returns a social as a monster sees it. Only its target sees one that is aimed at a monster.
func seenSocial(a actions.Actor, social string, target actions.Actor) string {
	switch {
	case target.Monster != nil:
		return plainSocial(a, social, "you")
	case target.Hero != nil:
		return plainSocial(a, social, target.Hero.Name)
	}
	return plainSocial(a, social, "")
}

// plainSocial returns a sentence such as "The guard growls at you." It has no target if whom is empty.
func plainSocial(a actions.Actor, social, whom string) string {
	verb := social + "s"
	if slices.ContainsFunc([]string{"ch", "sh", "s", "x"}, func(ending string) bool { return strings.HasSuffix(social, ending) }) {
		verb = social + "es"
	}
	switch {
	case whom == "":
		return nameOf(a) + " " + verb + "."
	case slices.Contains(directSocials, social):
		return nameOf(a) + " " + verb + " " + whom + "."
	}
	return nameOf(a) + " " + verb + " at " + whom + "."
}
