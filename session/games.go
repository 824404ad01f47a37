package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// An offer is a game that play can start.
type offer struct {
	name, args, about string
	// choose asks whatever is still to be settled.
	choose func(s *session, args string) (wire.Entry, error)
}

func (s *session) offers() []offer {
	var all []offer
	for _, layout := range s.Worlds.All() {
		about := fmt.Sprintf("%s, an adventure of %s", layout.Title, game.Count(len(layout.Rooms), "room", "rooms"))
		all = append(all, offer{layout.Name, "", about, fixed(game.Spec{Kind: game.Adventure, World: layout.Name})})
	}
	private := offer{"private", "[SIZE]", "a catacomb for you and those you invite", (*session).choosePrivate}
	arena := offer{"arena", "[MODE]", "one battle, or round after round of enemies", (*session).chooseArena}
	if s.Solo != nil {
		return append(all, private, arena)
	}
	return append([]offer{
		{"catacomb", "", "the shared catacomb, with whoever is there", fixed(game.Spec{Kind: game.Shared})},
		private,
		{"daily", "", "today's catacomb, the same for all, with one ranked try", (*session).chooseDaily},
		arena,
	}, all...)
}

func fixed(spec game.Spec) func(*session, string) (wire.Entry, error) {
	return func(*session, string) (wire.Entry, error) { return wire.Entry{Spec: spec}, nil }
}

func (s *session) gameNames() []string {
	var all []string
	for _, o := range s.offers() {
		all = append(all, o.name)
	}
	return all
}

func (s *session) listGames() {
	var table [][]string
	for _, o := range s.offers() {
		table = append(table, []string{"", "play " + o.name + " " + o.args, o.about})
	}
	s.notify("The games:\n" + text.Table(table))
}

func (s *session) playGame(rest string) error {
	name, args := cutWord(strings.ToLower(rest))
	if name == "" {
		s.listGames()
		return nil
	}
	offers := s.offers()
	i := slices.IndexFunc(offers, func(o offer) bool { return o.name == name })
	if i < 0 {
		i = slices.IndexFunc(offers, func(o offer) bool { return strings.HasPrefix(o.name, name) })
	}
	if i < 0 {
		s.refuse("There is no game called %s. Type play to list them.", name)
		s.suggest(name, s.gameNames())
		return nil
	}
	return s.switchGame(func() (wire.Entry, error) { return offers[i].choose(s, args) })
}

func (s *session) again(string) error {
	if s.lastGame.Spec.Kind == game.Daily {
		return s.playGame(string(game.Daily))
	}
	return s.switchGame(func() (wire.Entry, error) { return s.lastGame, nil })
}

// switchGame leaves the hero's game for another. Nothing is given up until the
// fight is over, the player has agreed to any loss, and choose has succeeded.
func (s *session) switchGame(choose func() (wire.Entry, error)) error {
	if err := s.callOffAuto(); err != nil {
		return err
	}
	if err := s.waitOutFight(); err != nil {
		return err
	}
	if s.place.Gold > 0 {
		if err := s.confirm(fmt.Sprintf("Leave the %d gold you carry behind (yes, no)?", s.place.Gold)); err != nil {
			return s.resume(err)
		}
	}
	entry, err := choose()
	if err != nil {
		return s.resume(err)
	}
	if err := s.leave(); err != nil {
		return err
	}
	s.startOver = false
	if s.Solo != nil {
		entry.Seed = s.Solo.Seed
	}
	return s.enter(entry)
}

// leave takes the hero out of their zone, and waits until that run is saved.
func (s *session) leave() error {
	if s.place.Zone != 0 {
		if err := s.act(game.Input{Kind: game.Leave}); err != nil {
			return err
		}
	}
	return s.waitForSave()
}

// resume shows the game again to a player who has backed out of leaving it.
func (s *session) resume(err error) error {
	if errors.Is(err, errCancelled) && s.place.Zone != 0 {
		return s.act(game.Input{Kind: game.Look})
	}
	return err
}

// confirm gives errCancelled unless the player says yes.
func (s *session) confirm(question string) error {
	for {
		answer, err := s.ask(question)
		switch answer = strings.ToLower(strings.TrimSpace(answer)); {
		case err != nil:
			return err
		case answer == "y", answer == "yes":
			return nil
		case answer == "n", answer == "no":
			return errCancelled
		}
		s.refuse("Please answer yes or no.")
	}
}

func (s *session) choosePrivate(answer string) (entry wire.Entry, err error) {
	for given := answer != ""; err == nil; given = true {
		if size, err := strconv.Atoi(strings.TrimSpace(answer)); err == nil && size >= game.MinSize && size <= game.MaxSize {
			return wire.Entry{Spec: game.Spec{Kind: game.Private, Size: size}}, nil
		}
		if given {
			s.refuse("That is not a valid catacomb size!")
		}
		answer, err = s.ask("How wide of a catacomb do you want to face (5-10)?")
	}
	return entry, err
}

func (s *session) startSolo() error {
	err := s.playGame(s.Solo.Game)
	if errors.Is(err, errCancelled) {
		return errQuit // there is no other game to fall back on
	}
	return err
}

func (s *session) invite(name string) error {
	if !s.mayTalk("invite NAME", name) {
		return nil
	}
	friend, _, err := s.query(wire.Query{Op: wire.Locate, Name: name})
	switch kind := s.place.Spec.Kind; {
	case err != nil:
		return err
	case friend.Zone == s.place.Zone:
		s.refuse("%s is already here.", friend.Name)
		return nil
	case s.place.Closed:
		return s.reject("Nobody can join this game. The daily is played alone, and an arena closes at the first blow.")
	case kind.ByInvitation() && !s.place.Owner:
		s.refuse("Only this game's owner can invite to it.")
		return nil
	}
	if err := s.act(game.Input{Kind: game.Invite, Friend: friend.ID}); err != nil {
		return err
	}
	return s.send(friend.Name, wire.Invitation{Host: s.hero.Name, Friend: friend.Name, Game: s.place.Spec})
}

func (s *session) join(name string) error {
	if name == "" {
		s.refuse("Whom? Type join NAME, or who to see who is online.")
		return nil
	}
	locate := func() (wire.Entry, error) {
		friend, answer, err := s.query(wire.Query{Op: wire.Locate, Name: name})
		switch {
		case err != nil:
			return wire.Entry{}, err
		case friend.ID == s.hero.ID:
			s.refuse("You can't join yourself.")
		case friend.Zone == s.place.Zone:
			s.refuse("You are already in %s with %s.", friend.Spec, friend.Name)
		case answer.Refusal != "":
			s.refuse("%s", answer.Refusal)
		default:
			return wire.Entry{Zone: friend.Zone}, nil
		}
		return wire.Entry{}, errCancelled
	}
	// Once so that nobody is asked to give up gold for nothing, and again
	// because the friend may move on during a fight or a question.
	if _, err := locate(); err != nil {
		return err
	}
	return s.switchGame(locate)
}
