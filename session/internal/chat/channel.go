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
	return c.broadcast(c.conv.Words.Text("server_usage_shout"), words, wire.Shouted{Talker: c.player.Hero.Name, Words: words})
}

// broadcast sends talk to the whole server. Shouts and the chat channel share its limits.
func (c *Chat) broadcast(usage, words string, e event.Event) error {
	if err := c.CheckTalk(usage, words); err != nil {
		return err
	}
	if limiter := c.config.Limits.shouts; limiter != nil && !limiter.Allow() {
		return c.conv.Decline("server_shouting_too_often", "wait", shoutInterval.String())
	}
	if !c.config.Shouts.Allow(c.player.Origin.Household) {
		return c.conv.Decline("server_address_shouts")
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
	switch c.conv.Words.Meaning(text.Fold(words), "on", "off") {
	case "":
		return c.showChannelHistory()
	case "off", "leave":
		c.conv.Settings.NoChat = true
		c.conv.Report(event.Lines(c.conv.Words.Text("server_chat_left"), c.channelButton("on")))
		return c.account.SaveSettings()
	case "on", "join":
		c.conv.Settings.NoChat = false
		c.conv.Inform("server_chat_joined")
		return c.account.SaveSettings()
	}
	if c.conv.Settings.NoChat {
		return c.conv.Decline("server_chat_is_off")
	}
	p := c.player
	if err := c.broadcast(c.conv.Words.Text("server_usage_chat"), words, wire.Chatted{Talker: p.Hero.Name, Words: words}); err != nil {
		return err
	}
	if err := p.Store.Talk().Post(c.conv.Ctx, store.Chat, p.Hero.ID, p.Hero.Name, words); err != nil {
		return p.StoreFailed("That was heard, but is not in the history", err)
	}
	return nil
}

func (c *Chat) channelButton(onOrOff string) event.Choice {
	return event.Choices(c.conv.Words.CommandWord("chat") + " " + c.conv.Words.Word(onOrOff))[0]
}

func (c *Chat) showChannelHistory() error {
	posts, err := c.player.Store.Talk().Posts(c.conv.Ctx, store.Chat)
	if err != nil {
		return c.player.StoreFailed("That cannot be read", err)
	}
	var lines []event.Block
	for _, post := range posts {
		if !permit.Ignores(c.conv.Settings, post.Name) {
			lines = append(lines, event.Lines("  "+c.ago(post.Sent)+", "+post.Name+": "+post.Words))
		}
	}
	heading := event.Heading(c.conv.Words.Text("server_chat_heading"))
	if lines == nil {
		heading = event.Heading(c.conv.Words.Text("server_chat_empty"))
	}
	footer := event.Lines(c.conv.Words.Text("server_chat_footer"), c.channelButton("off"))
	if c.conv.Settings.NoChat {
		footer = event.Lines(c.conv.Words.Text("server_chat_footer_off"), c.channelButton("on"))
	}
	c.conv.Report(slices.Concat([]event.Block{heading}, lines, []event.Block{footer})...)
	return nil
}

// ReportToAdmins runs the report command. A muted hero can use it too.
func (c *Chat) ReportToAdmins(words string) error {
	p := c.player
	if words == "" {
		return c.conv.Decline("server_report_usage")
	}
	if !c.config.Reports.Allow(p.Origin.Household) {
		return c.conv.Decline("server_too_many_reports")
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
	c.conv.Inform("server_report_kept")
	return nil
}
