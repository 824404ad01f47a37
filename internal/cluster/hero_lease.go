package cluster

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"

	"github.com/nats-io/nats.go/jetstream"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// A heroLease reserves a hero's name for one connection in the whole cluster. It is valid for as long as its gateway's
// lease is.
type heroLease struct {
	Gateway wire.NodeID `json:"gateway"`
	Link    int64       `json:"link"`
	Hero    game.HeroID `json:"hero"`
}

// heroKey is equal for names that look alike. It is hexadecimal, because NATS allows few characters in a key.
func heroKey(name string) string { return hex.EncodeToString([]byte(names.LookalikeKey(name))) }

// claimHero takes or keeps a hero's lease for a link, or returns a refusal for the player. It takes the hero over from
// another connection unless the request forbids that. After an error, the caller should try again.
func (g *Gateway) claimHero(hero wire.Hero, link int64, request wire.Request) (refusal string, tookOver bool, err error) {
	ctx, cancel := context.WithTimeout(g.ctx, callTimeout)
	defer cancel()
	own := heroLease{Gateway: g.currentMember().id, Link: link, Hero: hero.ID}
	heroes := g.network.heroes
	value, _ := json.Marshal(own)
	entry, err := heroes.Get(ctx, heroKey(hero.Name))
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		_, err = heroes.Create(ctx, heroKey(hero.Name), value)
		return "", false, err
	}
	if err != nil {
		return "", false, err
	}
	var holder heroLease
	_ = json.Unmarshal(entry.Value(), &holder) // A malformed lease names no living gateway, so it is replaced below.
	if holder == own {
		return "", false, nil
	}

	_, err = g.network.members.Get(ctx, leaseKey(holder.Gateway))
	gatewayIsDead := errors.Is(err, jetstream.ErrKeyNotFound)
	switch {
	case gatewayIsDead, holder.Link == link, holder.Gateway == own.Gateway && !g.hasRoute(holder.Link):
		// No other connection is using the lease, so it can be replaced.
	case err != nil:
		return "", false, err
	case holder.Hero != hero.ID:
		return "That name is taken.", false, nil
	case request.NoTakeover && request.Replaces != holder.Link:
		return wire.AlreadyOnline, false, nil
	default:
		tookOver = true
	}
	_, err = heroes.Update(ctx, heroKey(hero.Name), value, entry.Revision())
	return "", tookOver, err
}

func (g *Gateway) hasRoute(link int64) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.routes[link] != nil
}

// releaseHero deletes a hero's lease if the link still holds it. It keeps trying until NATS answers.
func (g *Gateway) releaseHero(hero wire.Hero, link int64) {
	for {
		err := g.tryReleaseHero(hero, link)
		if err == nil || !sleep(g.ctx, renewEvery) {
			return
		}
	}
}

func (g *Gateway) tryReleaseHero(hero wire.Hero, link int64) error {
	ctx, cancel := context.WithTimeout(g.ctx, callTimeout)
	defer cancel()
	entry, err := g.network.heroes.Get(ctx, heroKey(hero.Name))
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	var holder heroLease
	if json.Unmarshal(entry.Value(), &holder) != nil || holder.Link != link {
		return nil
	}
	return g.network.heroes.Delete(ctx, entry.Key(), jetstream.LastRevision(entry.Revision()))
}
