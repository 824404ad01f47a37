package player

import (
	"cmp"
	"errors"
	"time"

	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const retryDelay = time.Second / 4

// AskWorld sends a query. If the world is out of reach, it keeps trying until the player presses Ctrl-C.
func (p *Player) AskWorld(q wire.Query) (wire.Answer, error) {
	for {
		answer, err := p.World.Ask(p.Conv.Ctx, q)
		if !errors.Is(err, wire.ErrOutOfReach) {
			return answer, err
		}
		if err := p.Conv.Pause(retryDelay); err != nil {
			return answer, err
		}
	}
}

// Locate looks for an online hero by name. It tells the player nothing.
func (p *Player) Locate(name string) (hero wire.OnlineHero, isOnline bool, err error) {
	answer, err := p.AskWorld(wire.Query{Op: wire.Locate, Name: name, Asker: p.Hero.ID})
	if err != nil || len(answer.Heroes) == 0 {
		return wire.OnlineHero{}, false, err
	}
	return answer.Heroes[0], true, nil
}

// AskAboutHero sends a query that names one hero, and rejects the command if that hero is not online.
// The refusal is the world's reason, if it has one, why the player cannot join or watch that hero.
func (p *Player) AskAboutHero(q wire.Query) (hero wire.OnlineHero, refusal string, err error) {
	q.Asker = p.Hero.ID
	answer, err := p.AskWorld(q)
	if err != nil {
		return wire.OnlineHero{}, "", err
	}
	if len(answer.Heroes) == 0 {
		return wire.OnlineHero{}, "", p.Conv.Decline("server_not_online", "name", q.Name)
	}
	return answer.Heroes[0], answer.Refusal, nil
}

// HeroNamed returns the registered or online hero who has a name. The empty name means the player's own hero.
func (p *Player) HeroNamed(name string) (wire.Hero, error) {
	if name == "" || names.Key(name) == names.Key(p.Hero.Name) {
		return p.Hero, nil
	}
	if p.Store != nil {
		stored, err := p.Store.HeroNamed(p.Conv.Ctx, name)
		if err == nil {
			return wire.Hero{ID: stored.ID, Name: stored.Name}, nil
		}
		if !errors.Is(err, store.ErrNotFound) {
			return wire.Hero{}, p.StoreFailed("That cannot be read", err)
		}
	}
	online, isOnline, err := p.Locate(name)
	if !isOnline {
		return wire.Hero{}, cmp.Or(err, p.Conv.Decline("server_no_such_hero", "name", name))
	}
	return online.Hero, nil
}
