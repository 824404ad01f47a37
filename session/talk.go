package session

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// talks makes a command that speaks to the room.
func talks(kind game.InputKind) func(*session, string) error {
	return func(s *session, words string) error {
		if !s.mayTalk(string(kind)+" TEXT", words) {
			return nil
		}
		word := s.synonym(words)
		if _, isDirection := game.Direction(word); s.layout != nil && !isDirection && s.hasExit(word) {
			defer s.hint("To use a word here, rather than say it, type it alone.")
		}
		return s.act(game.Input{Kind: kind, Text: words})
	}
}

// mayTalk reports whether the words can go out, and if not, says why.
func (s *session) mayTalk(usage, words string) bool {
	switch {
	case words == "":
		s.refuse("Something is missing. Type %s.", usage)
	case s.mute.Holds():
		s.refuse("%s", s.mute.Text(game.Actor))
	case s.talk != nil && !s.talk.Allow():
		s.refuse("You are talking too fast, and that was not sent. Wait a moment.")
	default:
		return true
	}
	return false
}

func (s *session) tell(rest string) error {
	name, words := cutWord(rest)
	if !s.mayTalk("tell NAME TEXT", words) {
		return nil
	}
	friend, _, err := s.query(wire.Query{Op: wire.Locate, Name: name})
	if err != nil {
		return err
	}
	return s.send(friend.Name, wire.Told{Talker: s.hero.Name, Listener: friend.Name, Words: words})
}

// send shows an event to one hero, and then to its sender.
func (s *session) send(name string, e game.Event) error {
	_, _, err := s.query(wire.Query{Op: wire.Tell, Name: name, Message: &wire.Message{Event: e, View: game.Target}})
	if err == nil {
		s.show(wire.Say(e))
	}
	return err
}

func (s *session) replyToTell(words string) error {
	if s.lastTeller == "" {
		s.refuse("Nobody has told you anything yet. Type tell NAME TEXT.")
		return nil
	}
	if words == "" {
		s.mayTalk("reply TEXT", words)
		return nil
	}
	return s.tell(s.lastTeller + " " + words)
}

func (s *session) shout(words string) error {
	if !s.mayTalk("shout TEXT", words) {
		return nil
	}
	if s.shouts != nil && !s.shouts.Allow() {
		return s.reject("You are shouting too often, and that was not sent. Wait %s.", shoutEvery)
	}
	if !s.Shouts.Allow(s.Household) {
		return s.reject("There is too much shouting from your address, and that was not sent. Wait a moment.")
	}
	shout := wire.Shouted{Talker: s.hero.Name, Words: words}
	_, err := s.askWorld(wire.Query{Op: wire.Broadcast, Asker: s.hero.ID, Message: wire.Overhear(shout)})
	if err == nil {
		s.show(wire.Say(shout))
	}
	return err
}

const maxIgnored = 100

func (s *session) ignore(typed string) error {
	name, err := names.Parse(typed)
	key := names.Key(name)
	switch i := slices.Index(s.settings.Ignored, key); {
	case typed == "" && len(s.settings.Ignored) == 0:
		s.notify("You ignore nobody. Type ignore NAME to hide a hero's talk.")
	case typed == "":
		s.notify("You ignore " + game.List(s.settings.Ignored, "and") + ". Type ignore NAME to hear one again.")
	case err != nil:
		s.refuse("Nobody can be called that: %v.", err)
	case key == names.Key(s.hero.Name):
		s.refuse("You can't ignore yourself.")
	case i >= 0:
		s.settings.Ignored = slices.Delete(s.settings.Ignored, i, i+1)
		s.notify("You listen to " + name + " again.")
		return s.saveSettings()
	case len(s.settings.Ignored) == maxIgnored:
		s.refuse("You can ignore at most %d heroes.", maxIgnored)
	default:
		s.settings.Ignored = append(s.settings.Ignored, key)
		s.notify("You now ignore " + name + ". Type ignore " + name + " again to undo it.")
		return s.saveSettings()
	}
	return nil
}

const whoPage = 20

func (s *session) who(typed string) error {
	page, err := strconv.Atoi(typed)
	if typed == "" {
		page = 1
	} else if err != nil || page < 1 || page > 1<<20 {
		s.refuse("Type who, or who and a page number.")
		return nil
	}
	answer, err := s.askWorld(wire.Query{Op: wire.Who, Limit: page * whoPage})
	if err != nil {
		return err
	}
	pages := max(1, (answer.Count+whoPage-1)/whoPage)
	page = min(page, pages)
	heroes := answer.Heroes[min((page-1)*whoPage, len(answer.Heroes)):]

	var table [][]string
	for _, hero := range heroes {
		table = append(table, []string{"", hero.Name, "in " + hero.Spec.String()})
	}
	lines := []string{game.Count(answer.Count, "hero is", "heroes are") + " online:", text.Table(table)}
	if page < pages {
		lines = append(lines, fmt.Sprintf("Page %d of %d. Type who %d for the next.", page, pages, page+1))
	}
	s.notify(strings.Join(lines, "\n"))
	return nil
}

// onlineNames is for Tab, which is of no use in a crowd and so does not list one.
func (s *session) onlineNames() []string {
	answer, _ := s.World.Ask(s.ctx, wire.Query{Op: wire.Who, Limit: 200})
	var online []string
	for _, hero := range answer.Heroes {
		if hero.ID != s.hero.ID {
			online = append(online, hero.Name)
		}
	}
	return online
}
