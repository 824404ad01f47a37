package lobby

import (
	"catacomb/internal/games"
	"catacomb/internal/wire"
)

// Join runs the join command.
func (l *Lobby) Join(name string) error {
	if name == "" {
		return l.conv.Decline("server_join_whom")
	}
	return l.goToHero(func() (wire.Entry, error) { return l.entryToJoin(name) })
}

// Watch runs the watch command.
func (l *Lobby) Watch(name string) error {
	if name == "" {
		return l.conv.Decline("server_watch_whom")
	}
	return l.goToHero(func() (wire.Entry, error) { return l.entryToWatch(name) })
}

// goToHero locates the other hero twice. The first time spares the player from agreeing to lose gold for nothing.
// The second is needed because the other hero may move on while that question is open.
func (l *Lobby) goToHero(locate chooser) error {
	entry, err := locate()
	if err != nil {
		return err
	}
	if entry.Spec.Policy().SavesCharacters {
		return l.Visit(entry)
	}
	return l.switchGame(l.stakes, locate)
}

func (l *Lobby) entryToJoin(name string) (wire.Entry, error) {
	friend, refusal, err := l.player.AskAboutHero(wire.Query{Op: wire.Locate, Name: name})
	switch {
	case err != nil:
		return wire.Entry{}, err
	case friend.ID == l.player.Hero.ID:
		return wire.Entry{}, l.conv.Decline("server_join_self")
	case friend.Zone == l.player.At.Zone:
		place := wire.PlaceName(l.conv.Words, friend.Spec)
		return wire.Entry{}, l.conv.Decline("server_already_together", "place", place, "name", friend.Name)
	case refusal != "":
		return wire.Entry{}, l.conv.Reject("%s", l.conv.Words.Translate(refusal))
	case friend.Spec.Policy().SavesCharacters:
		return wire.Entry{Spec: friend.Spec}, nil
	}
	return wire.Entry{Zone: friend.Zone}, nil
}

func (l *Lobby) entryToWatch(name string) (wire.Entry, error) {
	watched, refusal, err := l.player.AskAboutHero(wire.Query{Op: wire.LocateToWatch, Name: name})
	switch {
	case err != nil:
		return wire.Entry{}, err
	case watched.ID == l.player.Hero.ID:
		return wire.Entry{}, l.conv.Decline("server_watch_self")
	case refusal != "":
		return wire.Entry{}, l.conv.Reject("%s", l.conv.Words.Translate(refusal))
	}
	if err := l.boards.CheckSpoilers(watched.Spec); err != nil {
		return wire.Entry{}, err
	}
	return wire.Entry{Spec: games.Lobby, Watch: watched.ID, WatchZone: watched.Zone}, nil
}
