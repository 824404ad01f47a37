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

// A heroLease gives a name to one connection. It lasts as long as its gateway's lease.
type heroLease struct {
	Gateway wire.NodeID `json:"gateway"`
	Link    int64       `json:"link"`
	Hero    game.HeroID `json:"hero"`
}

// heroKey is the same for names that look alike, in the letters that a key allows.
func heroKey(name string) string { return hex.EncodeToString([]byte(names.Shape(name))) }

// claimHero takes or keeps a hero's lease for a link, as gently as a request asks, or says why it cannot.
// An error means that it is worth trying again.
func (g *Gateway) claimHero(hero wire.Hero, link int64, request wire.Request) (refusal string, tookOver bool, err error) {
	ctx, cancel := context.WithTimeout(g.ctx, callTimeout)
	defer cancel()
	own := heroLease{g.current().id, link, hero.ID}
	heroes := g.network.heroes
	value, _ := json.Marshal(own)
	entry, err := heroes.Get(ctx, heroKey(hero.Name))
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		_, err = heroes.Create(ctx, heroKey(hero.Name), value)
		return "", false, err
	} else if err != nil {
		return "", false, err
	}
	var holder heroLease
	_ = json.Unmarshal(entry.Value(), &holder) // one that is malformed has no living gateway
	if holder == own {
		return "", false, nil
	}
	_, err = g.network.members.Get(ctx, leaseKey(holder.Gateway))
	switch lapsed := errors.Is(err, jetstream.ErrKeyNotFound); {
	case lapsed || holder.Link == link || holder.Gateway == own.Gateway && !g.hasRoute(holder.Link):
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

// releaseHero gives up the lease if the link still has it, trying until NATS answers.
func (g *Gateway) releaseHero(hero wire.Hero, link int64) {
	release := func() error {
		ctx, cancel := context.WithTimeout(g.ctx, callTimeout)
		defer cancel()
		entry, err := g.network.heroes.Get(ctx, heroKey(hero.Name))
		var holder heroLease
		if errors.Is(err, jetstream.ErrKeyNotFound) || err == nil && (json.Unmarshal(entry.Value(), &holder) != nil || holder.Link != link) {
			return nil
		} else if err != nil {
			return err
		}
		return g.network.heroes.Delete(ctx, entry.Key(), jetstream.LastRevision(entry.Revision()))
	}
	for release() != nil && sleep(g.ctx, renewEvery) {
		continue
	}
}

// sweep clears away the marks that deleted leases leave.
func (n *Network) sweep(ctx context.Context) {
	for sleep(ctx, sweepEvery) {
		if err := errors.Join(n.heroes.PurgeDeletes(ctx), n.members.PurgeDeletes(ctx)); err != nil && ctx.Err() == nil {
			n.config.Log.Warn("cannot sweep the leases", "error", err)
		}
	}
}
