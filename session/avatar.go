package session

import (
	"context"
	"errors"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// errLater puts the command in hand back, to be run again once the hero is free.
var errLater = errors.New("later")

// An avatar is a hero in the world: it sends their requests, and knows where they stand.
type avatar struct {
	*conversation
	host *Host
	conn *Conn

	link *wire.Link // nil until the world has accepted a name
	hero wire.Hero
	told wire.Hero // as the world last heard
	at   wire.Location
	held game.Spec // of the run that waits while they visit a realm

	ticket   wire.Ticket // that would bring them back
	byTicket bool        // is all that they have shown

	reply   wire.Reply // to the request in flight
	refusal string
}

// call sends a request and waits for its reply. With one in flight at a time,
// every hero gets a fair share of the world, and pasted lines keep their order.
func (a *avatar) call(request wire.Request) (wire.Reply, error) {
	a.sendQuestion()
	a.reply = wire.NoReply
	if a.host.Metrics != nil && request.Op == wire.Act {
		defer a.host.Metrics.Replied(time.Now())
	}
	if err := a.host.World.Send(a.ctx, a.link, request); err != nil {
		return wire.NoReply, err
	}
	err := a.wait(nil)
	for err == nil && a.reply == wire.NoReply {
		err = a.rest(nil)
	}
	return a.reply, err
}

// attach asks the world to let this connection speak for a hero.
func (a *avatar) attach(request wire.Request) error {
	hero := request.Hero
	hero.Transport = a.conn.Transport
	hero.Address = a.conn.Address
	hero.Key = a.conn.Key
	hero.WantsStatus = a.needs.Status
	a.link = wire.NewLink(hero.ID, a.drop)
	a.link.Notify = a.bell
	hero.Link = a.link.ID
	request.Op = wire.Attach
	a.hero, a.told = *hero, *hero
	reply, err := a.call(request)
	if err != nil || reply == wire.Done {
		return err
	}
	a.hero = wire.Hero{}
	a.link = nil
	if a.refusal == wire.AlreadyOnline {
		a.notify(hero.Name + " is already online.")
		return errCancelled
	}
	return a.reject("%s", a.refusal)
}

// detach gives up a hero who has yet to play.
func (a *avatar) detach() error {
	link := a.link
	a.hero = wire.Hero{}
	a.link = nil
	a.at = wire.Location{}
	return a.host.World.Send(a.ctx, link, wire.Request{Op: wire.Detach})
}

// update tells the world if anything that it knows of the hero has changed.
func (a *avatar) update() error {
	a.hero.NoWatchers = a.settings.NoWatchers
	a.hero.WantsStatus = a.needs.Status
	a.hero.Title = a.settings.Title
	a.hero.WaitsForOrders = a.settings.Wait == "on" || a.settings.Wait == "" && (a.settings.Reader || a.needs.Reader)
	if a.hero == a.told {
		return nil
	}
	hero := a.hero
	a.told = hero
	_, err := a.call(wire.Request{Op: wire.Update, Hero: &hero})
	return err
}

// act plays an input in the hero's zone, or gives errLater.
func (a *avatar) act(input game.Input) error {
	reply, err := a.call(wire.Request{Op: wire.Act, Input: input, Epoch: a.at.Epoch})
	if err == nil && reply == wire.Deferred {
		return errLater
	}
	return err
}

// actIfAble is act, for an input that is of no use once the run has ended.
func (a *avatar) actIfAble(kind game.InputKind) error { return a.actIfAbleTo(game.Input{Kind: kind}) }

func (a *avatar) actIfAbleTo(input game.Input) error {
	if err := a.act(input); !errors.Is(err, errLater) {
		return err
	}
	return nil
}

// resume shows the game again to a player who has backed out of a question.
func (a *avatar) resume(err error) error {
	if errors.Is(err, errCancelled) && a.at.Zone != 0 {
		return a.actIfAble(game.Look)
	}
	return err
}

// waitUntilFree is for a command that has gone too far to be put back.
func (a *avatar) waitUntilFree() error {
	for a.at.Busy {
		if err := a.rest(nil); err != nil {
			return err
		}
	}
	return nil
}

// waitForSave holds a hero between zones until the world can go on with them.
func (a *avatar) waitForSave() error {
	for a.at.Zone == 0 && a.at.Busy {
		if err := a.rest(nil); err != nil {
			return err
		}
	}
	return nil
}

// enter puts a hero who is in no zone into one, or says why not.
func (a *avatar) enter(entry wire.Entry) error {
	for {
		if err := a.waitForSave(); err != nil {
			return err
		}
		reply, err := a.call(wire.Request{Op: wire.Enter, Entry: &entry})
		if err == nil && reply == wire.Refused {
			a.refuse(a.refusal)
		}
		if err != nil || reply != wire.Deferred {
			return err
		}
	}
}

// leave takes the hero out of their zone, and waits until that run is saved.
func (a *avatar) leave() error {
	for zone := a.at.Zone; zone != 0 && a.at.Zone == zone; { // a held run may lie behind it
		err := a.act(game.Input{Kind: game.Leave})
		if errors.Is(err, errLater) {
			err = a.waitUntilFree()
		}
		if err != nil {
			return err
		}
	}
	return a.waitForSave()
}

// askWorld waits, as a move would, for a world that is out of reach.
func (a *avatar) askWorld(q wire.Query) (wire.Answer, error) {
	for {
		answer, err := a.host.World.Ask(a.ctx, q)
		if !errors.Is(err, wire.ErrOutOfReach) {
			return answer, err
		}
		if err := a.pause(time.Second/4, 1); err != nil {
			return answer, err
		}
	}
}

const nobodyOnline = "Nobody called %s is online. Type who to see who is."

// find asks the world about one online hero, and tells the player if there is none.
func (a *avatar) find(q wire.Query) (hero wire.OnlineHero, refusal string, err error) {
	q.Asker = a.hero.ID
	answer, err := a.askWorld(q)
	if err != nil {
		return hero, "", err
	}
	if len(answer.Heroes) == 0 {
		return hero, "", a.reject(nobodyOnline, q.Name)
	}
	return answer.Heroes[0], answer.Refusal, nil
}

// storeFailed logs a cause that is no business of the player's, and tells them what it means.
func (a *avatar) storeFailed(what string, err error) error {
	if a.ctx.Err() != nil {
		return context.Cause(a.ctx) // it is the connection that has ended
	}
	a.host.Log.Error("database error", "hero", a.hero.Name, "doing", what, "error", err)
	if errors.Is(err, store.ErrDamaged) {
		return a.reject("%s: the record is damaged. It has been left as it is, for the operator.", what)
	}
	return a.reject("%s: the server's database has failed. Try again soon.", what)
}
