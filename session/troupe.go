package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
	"catacomb/internal/wire"
)

// A troupe keeps a group together from one game to the next. A zone knows only of those who are in it,
// so each session remembers its own hero's ties, and makes them again wherever the two meet.
type troupe struct {
	*lobby
	leader    string
	followers []string

	zone    wire.ZoneID       // that the hero was last settled in
	moved   bool              // they have left it since, even if only to come back
	summons *wire.LeaderMoved // to be answered
}

// hear reports whether a message is for the session alone.
func (t *troupe) hear(m *wire.Message) bool {
	switch e := m.Event.(type) {
	case wire.LeaderMoved:
		if e.Leader == t.leader {
			t.summons = new(e)
		}
		return true
	case game.GroupList:
		if t.leader == "" && len(t.followers) == 0 {
			t.recall(e)
		}
	case social.Following:
		t.followers = slices.DeleteFunc(t.followers, func(name string) bool { return name == e.Hero })
		switch {
		case m.View == event.Actor && e.Stops:
			t.leader = ""
		case m.View == event.Actor:
			t.leader = e.Leader
			t.followers = nil
		case !e.Stops:
			t.leader = ""
			t.followers = append(t.followers[max(0, len(t.followers)+1-social.MaxGroup):], e.Hero)
		}
	}
	return false
}

// recall takes up the ties that the zone has kept, as it does through a lost link.
func (t *troupe) recall(roll game.GroupList) {
	if leader := roll.Members[0].Name; leader != t.hero.Name {
		t.leader = leader
		return
	}
	for _, m := range roll.Members[1:] {
		t.followers = append(t.followers, m.Name)
	}
}

// settle is called between commands, when no question is open.
func (t *troupe) settle() error {
	if t.at.Zone == 0 {
		return nil
	}
	if from := t.zone; from != t.at.Zone || t.moved {
		t.zone = t.at.Zone
		t.moved = false
		if err := cmp.Or(t.summon(from), t.findLeader()); err != nil {
			return err
		}
	}
	if summons := t.summons; summons != nil {
		t.summons = nil
		return t.answer(*summons)
	}
	return nil
}

func (t *troupe) summon(from wire.ZoneID) error {
	if t.at.Spec.Policy().BuildersOnly {
		return nil
	}
	for _, name := range slices.Clone(t.followers) {
		found, err := t.askWorld(wire.Query{Op: wire.Locate, Name: name, Asker: t.hero.ID})
		if err == nil && len(found.Heroes) == 0 && from != 0 { // the next to have that name may be a stranger
			t.followers = slices.DeleteFunc(t.followers, func(other string) bool { return other == name })
			continue
		}
		if err == nil && len(found.Heroes) > 0 && t.at.Owner && !t.at.Closed {
			err = t.actIfAbleTo(game.Input{Kind: game.Invite, Friend: found.Heroes[0].ID})
		}
		if err == nil {
			summons := wire.LeaderMoved{Leader: t.hero.Name, From: from, To: t.at.Zone, Game: t.at.Spec}
			_, err = t.askWorld(wire.Query{Op: wire.Tell, Name: name, Message: wire.ForBystander(summons)})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// findLeader is for a follower who has changed zones. One who has chosen another game has left the group.
func (t *troupe) findLeader() error {
	if t.leader == "" || t.at.Follows {
		return nil
	}
	found, err := t.askWorld(wire.Query{Op: wire.Locate, Name: t.leader, Asker: t.hero.ID})
	switch spec := t.at.Spec; {
	case err != nil:
		return err
	case len(found.Heroes) > 0 && found.Heroes[0].Zone == t.at.Zone:
		return t.fallIn()
	case !spec.Policy().Lobby && spec.Day == "" && spec.Event == 0 && t.summons == nil:
		return t.part()
	}
	return nil
}

// part tells the leader too, who would otherwise go on inviting the hero to each private game.
func (t *troupe) part() error {
	parting := social.Following{Hero: t.hero.Name, Leader: t.leader, Stops: true}
	t.notify("You stop following " + t.leader + ".")
	t.leader = ""
	_, err := t.askWorld(wire.Query{Op: wire.Tell, Name: parting.Leader, Message: &wire.Message{Event: parting, View: event.Target}})
	return err
}

func (t *troupe) fallIn() error {
	if t.at.Follows {
		return nil
	}
	return t.actIfAbleTo(game.Input{Kind: game.Follow, Text: t.leader})
}

// answer takes a follower along if that costs them nothing, and otherwise leaves it to them.
func (t *troupe) answer(s wire.LeaderMoved) error {
	line := "join " + s.Leader
	switch isWithThem := t.at.Zone == s.From || t.at.Spec.Policy().Lobby; {
	case s.To == t.at.Zone:
		return t.fallIn()
	case s.Game.Policy().Lobby:
		return nil
	case s.Game.Event != 0:
		line = "play " + eventStart
	case s.Game.Day != "": // which is played alone, and is not theirs to spend
		line = "play " + dailyOf(s.Game.Game()).Name
	case isWithThem && t.stakes() == nil && !t.at.Busy && !t.at.Fighting && t.held.Kind == "":
		t.notify(fmt.Sprintf("You follow %s to %s.", s.Leader, s.Game))
		if err := t.join(s.Leader); !errors.Is(err, errLater) {
			return cmp.Or(err, t.settle())
		}
	}
	t.report(event.Lines(fmt.Sprintf("%s has gone to %s. Type %s to go too.", s.Leader, s.Game, line), event.Choices(line)...))
	return nil
}
