package chat

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Shout runs the shout command.
func (c *Chat) Shout(words string) error {
	return c.broadcast("shout TEXT", words, wire.Shouted{Talker: c.player.Hero.Name, Words: words})
}

// broadcast sends talk to the whole server. Shouts and the chat channel share its limits.
func (c *Chat) broadcast(usage, words string, e event.Event) error {
	if err := c.CheckTalk(usage, words); err != nil {
		return err
	}
	if limiter := c.config.Limits.shouts; limiter != nil && !limiter.Allow() {
		return c.conv.Reject("You are shouting too often, and that was not sent. Wait %s.", shoutInterval)
	}
	if !c.config.Shouts.Allow(c.player.Origin.Household) {
		return c.conv.Reject("There is too much shouting from your address, and that was not sent. Wait a moment.")
	}
	query := wire.Query{Op: wire.Broadcast, Asker: c.player.Hero.ID, Message: wire.ForBystander(e)}
	if _, err := c.player.AskWorld(query); err != nil {
		return err
	}
	c.conv.Show(wire.ForActor(e))
	return nil
}

// Channel runs the chat command.
func (c *Chat) Channel(words string) error {
	switch text.Fold(words) {
	case "":
		return c.showChannelHistory()
	case "off", "leave":
		c.conv.Settings.NoChat = true
		c.conv.Report(event.Lines("You have left the chat channel. Type chat on to come back.", event.Choices("chat on")...))
		return c.account.SaveSettings()
	case "on", "join":
		c.conv.Settings.NoChat = false
		c.conv.Notify("You are on the chat channel.")
		return c.account.SaveSettings()
	}
	if c.conv.Settings.NoChat {
		return c.conv.Reject("You have left the chat channel, so that was not sent. Type chat on first.")
	}
	p := c.player
	if err := c.broadcast("chat TEXT", words, wire.Chatted{Talker: p.Hero.Name, Words: words}); err != nil {
		return err
	}
	if err := p.Store.Talk().Post(c.conv.Ctx, store.Chat, p.Hero.ID, p.Hero.Name, words); err != nil {
		return p.StoreFailed("That was heard, but is not in the history", err)
	}
	return nil
}

func (c *Chat) showChannelHistory() error {
	posts, err := c.player.Store.Talk().Posts(c.conv.Ctx, store.Chat)
	if err != nil {
		return c.player.StoreFailed("That cannot be read", err)
	}
	var lines []event.Block
	for _, post := range posts {
		if !permit.Ignores(c.conv.Settings, post.Name) {
			lines = append(lines, event.Lines("  "+ago(post.Sent)+", "+post.Name+": "+post.Words))
		}
	}
	heading := event.Heading("Lately on the chat channel:")
	if lines == nil {
		heading = event.Heading("Nothing has been said on the chat channel lately.")
	}
	footer := event.Lines("Type chat TEXT to talk there, or chat off to leave.", event.Choices("chat off")...)
	if c.conv.Settings.NoChat {
		footer = event.Lines("You have left it. Type chat on to come back.", event.Choices("chat on")...)
	}
	c.conv.Report(slices.Concat([]event.Block{heading}, lines, []event.Block{footer})...)
	return nil
}

// ReportToAdmins runs the report command. A muted hero can use it too.
func (c *Chat) ReportToAdmins(words string) error {
	p := c.player
	if words == "" {
		return c.conv.Reject("Something is missing. Type report, and then who or what is wrong.")
	}
	if !c.config.Reports.Allow(p.Origin.Household) {
		return c.conv.Reject("There have been too many reports from your address this hour, and that one was not sent.")
	}
	if err := p.Store.Talk().Post(c.conv.Ctx, store.Report, p.Hero.ID, p.Hero.Name, words); err != nil {
		return p.StoreFailed("That was not sent", err)
	}
	p.Log.Warn("a player has made a report; mud admin reports lists them", "hero", p.Hero.Name)
	// The report is stored, so the admins will find it even if they cannot be listed here.
	admins, _ := p.Store.Names().Admins(c.conv.Ctx)
	for _, name := range admins {
		c.notifyIfOnline(c.conv.Ctx, name, wire.ForActor(wire.Notice{Words: "A report from " + p.Hero.Name + ": " + words}))
	}
	c.conv.Notify("Your report has been kept for the admins. Type ignore NAME to hear no more from a hero.")
	return nil
}
