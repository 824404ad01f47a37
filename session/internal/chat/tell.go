package chat

import (
	"context"
	"errors"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Tell runs the tell command.
func (c *Chat) Tell(args string) error {
	name, words := text.CutWord(args)
	if err := c.CheckTalk(c.conv.Words.Text("server_usage_tell"), words); err != nil {
		return err
	}
	friend, isOnline, err := c.player.Locate(name)
	if err != nil {
		return err
	}
	if !isOnline {
		return c.tellLater(name, words)
	}
	if err := c.send(friend.Name, wire.Told{Talker: c.player.Hero.Name, Listener: friend.Name, Words: words}); err != nil {
		return err
	}
	if friend.AFK != "" {
		c.conv.Notify(c.describeAFK(friend.Hero))
	}
	return nil
}

// tellLater stores a tell for a registered hero who is not online.
func (c *Chat) tellLater(name, words string) error {
	if c.player.Store == nil {
		return c.conv.Decline("server_not_online", "name", name)
	}
	recipient, err := c.sendLetter(name, store.Mail{Words: words, IsTell: true})
	if errors.Is(err, store.ErrNotFound) {
		return c.conv.Decline("server_not_online", "name", name)
	}
	if err != nil {
		return err
	}
	c.conv.Inform("server_told_later", "name", recipient)
	return nil
}

// Reply runs the reply command.
func (c *Chat) Reply(words string) error {
	if c.replyTo == "" {
		return c.conv.Decline("server_nobody_to_answer")
	}
	if words == "" {
		return c.conv.Decline("server_reply_usage")
	}
	return c.Tell(c.replyTo + " " + words)
}

// Invite runs the invite command.
func (c *Chat) Invite(name string) error {
	p := c.player
	if err := c.CheckTalk(c.conv.Words.Text("server_usage_invite"), name); err != nil {
		return err
	}
	friend, _, err := p.AskAboutHero(wire.Query{Op: wire.Locate, Name: name})
	switch {
	case err != nil:
		return err
	case friend.Zone == p.At.Zone:
		return c.conv.Decline("server_already_here", "name", friend.Name)
	case p.At.Closed:
		return c.conv.Reject("Nobody can join this game. The daily is played alone, and an arena closes at the first blow.")
	case p.At.Spec.Policy().Admission == game.Invited && !p.At.Owner:
		return c.conv.Reject("Only this game's owner can invite to it.")
	}
	if err := p.Act(game.Input{Kind: game.Invite, Friend: friend.ID}); err != nil {
		return err
	}
	return c.send(friend.Name, wire.Invitation{Inviter: p.Hero.Name, Friend: friend.Name, Game: p.At.Spec})
}

// send shows an event to one online hero, and then to the sender.
func (c *Chat) send(name string, e event.Event) error {
	query := wire.Query{Op: wire.Tell, Name: name, Message: &wire.Message{Event: e, View: event.Target}}
	if _, _, err := c.player.AskAboutHero(query); err != nil {
		return err
	}
	c.conv.Show(wire.ForActor(e))
	return nil
}

// notifyIfOnline sends a hero news of something that is already stored. A hero who misses it finds out at login.
func (c *Chat) notifyIfOnline(ctx context.Context, name string, m *wire.Message) {
	_, _ = c.player.World.Ask(ctx, wire.Query{Op: wire.Tell, Name: name, Message: m})
}
