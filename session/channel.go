package session

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

func (c *chat) channel(words string) error {
	switch word := text.Fold(words); {
	case word == "":
		return c.recentChat()
	case word == "off", word == "leave":
		c.settings.NoChat = true
		c.report(event.Lines("You have left the chat channel. Type chat on to come back.", event.Choices("chat on")...))
		return account{c.avatar}.saveSettings()
	case word == "on", word == "join":
		c.settings.NoChat = false
		c.notify("You are on the chat channel.")
		return account{c.avatar}.saveSettings()
	case c.settings.NoChat:
		return c.reject("You have left the chat channel, so that was not sent. Type chat on first.")
	}
	if err := c.broadcast("chat TEXT", words, wire.Chatted{Talker: c.hero.Name, Words: words}); err != nil {
		return err
	}
	if err := c.host.Store.Talk().Post(c.ctx, store.Chat, c.hero.ID, c.hero.Name, words); err != nil {
		return c.storeFailed("That was heard, but is not in the history", err)
	}
	return nil
}

func (c *chat) recentChat() error {
	posts, err := c.host.Store.Talk().Posts(c.ctx, store.Chat)
	if err != nil {
		return c.storeFailed("That cannot be read", err)
	}
	var blocks []event.Block
	for _, p := range posts {
		if !permit.Ignores(c.settings, p.Name) {
			blocks = append(blocks, event.Lines("  "+ago(p.Sent)+", "+p.Name+": "+p.Words))
		}
	}
	heading := "Lately on the chat channel:"
	state := event.Lines("Type chat TEXT to talk there, or chat off to leave.", event.Choices("chat off")...)
	if blocks == nil {
		heading = "Nothing has been said on the chat channel lately."
	}
	if c.settings.NoChat {
		state = event.Lines("You have left it. Type chat on to come back.", event.Choices("chat on")...)
	}
	c.report(slices.Concat([]event.Block{event.Heading(heading)}, blocks, []event.Block{state})...)
	return nil
}

// reportToAdmins works for a muted hero too.
func (c *chat) reportToAdmins(words string) error {
	switch {
	case words == "":
		return c.reject("Something is missing. Type report, and then who or what is wrong.")
	case !c.host.Reports.Allow(c.conn.Household):
		return c.reject("There have been too many reports from your address this hour, and that one was not sent.")
	}
	if err := c.host.Store.Talk().Post(c.ctx, store.Report, c.hero.ID, c.hero.Name, words); err != nil {
		return c.storeFailed("That was not sent", err)
	}
	c.host.Log.Warn("a player has made a report; mud admin reports lists them", "hero", c.hero.Name)
	admins, _ := c.host.Store.Names().Admins(c.ctx) // it is kept for them anyway
	for _, name := range admins {
		news := wire.ForActor(wire.Notice{Words: "A report from " + c.hero.Name + ": " + words})
		_, _ = c.host.World.Ask(c.ctx, wire.Query{Op: wire.Tell, Name: name, Message: news})
	}
	c.notify("Your report has been kept for the admins. Type ignore NAME to hear no more from a hero.")
	return nil
}
