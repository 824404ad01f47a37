// Package chat owns the talk that does not pass through a zone: tells, shouts, the chat channel, mail and reports,
// with the commands that say who is online. It also holds the mute and the rate limits that apply to all talk.
// The command table calls its commands, and package session shows it every message from the world.
package chat

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"catacomb/internal/content/shelf"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/quota"
	"catacomb/internal/wire"
	"catacomb/session/internal/account"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// Talk that is faster than these rates is refused. A shout reaches every player, and so has the lower rate.
const (
	talkBurst     = 500
	talkInterval  = 500 * time.Millisecond
	shoutBurst    = 10
	shoutInterval = 5 * time.Second
)

// Limits belong to a connection, so that logging in as another hero does not reset them. The zero value limits nothing.
type Limits struct {
	talk, shouts *rate.Limiter
	// mutedName is an earlier hero of this connection, whose mute also holds for the later heroes.
	mutedName string
}

// NewLimits returns the rate limits of a new connection.
func NewLimits() Limits {
	return Limits{
		talk:   rate.NewLimiter(rate.Every(talkInterval), talkBurst),
		shouts: rate.NewLimiter(rate.Every(shoutInterval), shoutBurst),
	}
}

// Config holds the parts of the server and of the connection that a Chat needs.
type Config struct {
	Limits Limits
	// Worlds names the realms in which heroes have characters.
	Worlds *shelf.Shelf
	// Shouts, Letters and Reports are counted by address, across all connections.
	Shouts  *quota.Paced
	Letters *quota.Paced
	Reports *quota.Hourly
	// LastHeard, if set, returns when the client last sent anything at all.
	LastHeard func() time.Time
}

// A Chat is one hero's dealings with other heroes, wherever they are.
type Chat struct {
	player  *player.Player
	conv    *conversation.Conversation
	account *account.Account
	config  Config

	mute wire.Muted
	// replyTo is the hero who sent the last tell.
	replyTo     string
	unconfirmed []unconfirmedTell
	// hasStoredTells means that tells are waiting in the store, to be shown before the next command.
	hasStoredTells bool
	// news has what the hero's realm has given this session to pass on.
	news []game.News
	// listedMail holds the IDs of the letters, in the order in which they were last numbered for the player.
	listedMail []int64
}

// New returns the chat of a player.
func New(p *player.Player, acct *account.Account, config Config) *Chat {
	return &Chat{player: p, conv: p.Conv, account: acct, config: config}
}

// SetMute records the mute that the hero had at login.
func (c *Chat) SetMute(mute wire.Muted) { c.mute = mute }

// LimitsForNextHero returns the limits that the connection's next hero inherits, including any mute.
func (c *Chat) LimitsForNextHero() Limits {
	limits := c.config.Limits
	if !c.mute.IsActive() {
		return limits
	}
	earlierMuteHolds := limits.mutedName != "" && !c.account.Allows(permit.Caller{Name: limits.mutedName}, permit.Talk)
	if !earlierMuteHolds {
		limits.mutedName = c.player.Hero.Name
	}
	return limits
}

// Receive takes note of a message from the world, and reports whether the player should see it.
func (c *Chat) Receive(m *wire.Message) (show bool) {
	if news, isNews := m.Event.(game.News); isNews && m.View == event.Actor {
		c.news = append(c.news, news)
		return false
	}
	if c.ignores(m) {
		return false
	}
	c.noteUnconfirmed(m)
	switch e := m.Event.(type) {
	case wire.TellsStored:
		c.hasStoredTells = true
		return false
	case wire.Told:
		c.replyTo = e.Talker
	case wire.Muted:
		c.mute = e
		if e.IsActive() && c.player.Hero.AFK != "" {
			// An away note is talk too. The world learns of the change with the hero's next line.
			c.player.Hero.AFK = defaultAFKNote
		}
	}
	return true
}

func (c *Chat) ignores(m *wire.Message) bool {
	settings := &c.conv.Settings
	if _, isChannel := m.Event.(wire.Chatted); isChannel && settings.NoChat {
		return true
	}
	if len(settings.Ignored) == 0 || m.View == event.Actor {
		return false
	}
	talk, isTalk := m.Event.(event.Talk)
	return isTalk && permit.Ignores(*settings, talk.Speaker())
}

// Speaker returns the hero's identity together with any mute on this connection.
func (c *Chat) Speaker() permit.Caller {
	who := c.account.Identity()
	who.Mute = new(c.mute.In(c.conv.Words).(wire.Muted))
	who.FormerName = c.config.Limits.mutedName
	return who
}

// IsMuted reports whether the hero may not talk.
func (c *Chat) IsMuted() bool { return !c.account.Allows(c.Speaker(), permit.Talk) }

// CheckTalk rejects a command whose words are missing, or whose hero is muted or talking too fast.
func (c *Chat) CheckTalk(usage, words string) error {
	if words == "" {
		return c.conv.Decline("server_something_missing", "usage", usage)
	}
	if err := c.account.Check(c.Speaker(), permit.Talk); err != nil {
		return err
	}
	if limiter := c.config.Limits.talk; limiter != nil && !limiter.Allow() {
		return c.conv.Decline("server_talking_too_fast")
	}
	return nil
}

// CheckWriting is like CheckTalk, for words that are kept where anyone may read them. They may be empty, and may have no blocked word.
func (c *Chat) CheckWriting(words string) error {
	if words == "" {
		return nil
	}
	if err := c.CheckTalk("", words); err != nil {
		return err
	}
	return c.account.Check(c.Speaker(), permit.Write(words))
}

const maxIgnored = 100

// Ignore runs the ignore command, which lists the ignored heroes, or adds or removes one.
func (c *Chat) Ignore(typed string) error {
	if typed == "" {
		c.listIgnored()
		return nil
	}
	name, err := names.Parse(typed)
	if err != nil {
		return c.conv.Decline("server_impossible_name", "reason", err.Error())
	}
	settings := &c.conv.Settings
	key := names.Key(name)
	i := slices.Index(settings.Ignored, key)
	switch {
	case key == names.Key(c.player.Hero.Name):
		return c.conv.Decline("server_ignore_self")
	case i >= 0:
		settings.Ignored = slices.Delete(settings.Ignored, i, i+1)
		c.conv.Inform("server_unignored", "name", name)
	case len(settings.Ignored) == maxIgnored:
		return c.conv.Decline("server_too_many_ignored", "n", maxIgnored)
	default:
		settings.Ignored = append(settings.Ignored, key)
		c.conv.Inform("server_ignored", "name", name)
	}
	return c.account.SaveSettings()
}

func (c *Chat) listIgnored() {
	ignored := c.conv.Settings.Ignored
	if len(ignored) == 0 {
		c.conv.Inform("server_ignores_nobody")
		return
	}
	c.conv.Inform("server_ignore_list", "names", c.conv.Words.And(ignored))
}
