package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Talk beyond these is refused. A shout reaches every player, and so costs the most.
const (
	talkBurst, talkEvery   = 500, 500 * time.Millisecond
	shoutBurst, shoutEvery = 10, 5 * time.Second
)

// talkLimits belong to a connection, whichever hero is on it. They are nil for no limit.
type talkLimits struct {
	talk, shouts *rate.Limiter
	mutedAs      string // an earlier hero of this connection, whose mute holds for the later ones
}

func newTalkLimits(h *Host) talkLimits {
	if h.Rate == 0 {
		return talkLimits{}
	}
	return talkLimits{talk: rate.NewLimiter(rate.Every(talkEvery), talkBurst), shouts: rate.NewLimiter(rate.Every(shoutEvery), shoutBurst)}
}

// A chat is a hero's dealings with others, wherever they are.
type chat struct {
	*avatar
	talkLimits
	mute        wire.Muted
	unconfirmed []unconfirmedLetter
	tellsKept   bool    // some wait in the store, to be shown before the next command
	lastTeller  string  // whom reply answers
	listedMail  []int64 // the IDs of the letters, as they were last numbered for the player
}

func (c *chat) hear(m *wire.Message) {
	c.noteUnconfirmed(m)
	switch e := m.Event.(type) {
	case wire.Told:
		c.lastTeller = e.Talker
	case wire.Muted:
		c.mute = e
		if e.Holds() && c.hero.AFK != "" {
			c.hero.AFK = plainAFK // the world hears of it with their next line
		}
	}
}

// mutedName returns the hero whose mute the next one on this connection would have, if any.
func (c *chat) mutedName() string {
	if !c.mute.Holds() || c.mutedAs != "" && !c.host.Judge().Allows(c.ctx, permit.Caller{Name: c.mutedAs}, permit.Talk) {
		return c.mutedAs
	}
	return c.hero.Name
}

func (c *chat) speaker() permit.Caller {
	who := c.identity()
	who.Mute = &c.mute
	who.FormerName = c.mutedAs
	return who
}

// mayTalk says why the words cannot go out, if they cannot.
func (c *chat) mayTalk(usage, words string) error {
	if words == "" {
		return c.reject("Something is missing. Type %s.", usage)
	}
	if err := c.check(c.speaker(), permit.Talk); err != nil {
		return err
	}
	if c.talk != nil && !c.talk.Allow() {
		return c.reject("You are talking too fast, and that was not sent. Wait a moment.")
	}
	return nil
}

func (c *chat) tell(rest string) error {
	name, words := text.CutWord(rest)
	if err := c.mayTalk("tell NAME TEXT", words); err != nil {
		return err
	}
	online, err := c.askWorld(wire.Query{Op: wire.Locate, Name: name, Asker: c.hero.ID})
	if err != nil {
		return err
	} else if len(online.Heroes) == 0 {
		return c.tellLater(name, words)
	}
	friend := online.Heroes[0]
	err = c.send(friend.Name, wire.Told{Talker: c.hero.Name, Listener: friend.Name, Words: words})
	if err == nil && friend.AFK != "" {
		c.notify(c.absenceOf(friend.Hero))
	}
	return err
}

func (c *chat) tellLater(name, words string) error {
	to := ""
	err := store.ErrNotFound
	if c.host.Store != nil {
		to, err = c.post(name, store.Letter{Words: words, IsTell: true})
	}
	if errors.Is(err, store.ErrNotFound) {
		return c.reject(nobodyOnline, name)
	} else if err == nil {
		c.notify(to + " is not online, and will be told at their next login.")
	}
	return err
}

// send shows an event to one hero, and then to its sender.
func (c *chat) send(name string, e event.Event) error {
	_, _, err := c.find(wire.Query{Op: wire.Tell, Name: name, Message: &wire.Message{Event: e, View: event.Target}})
	if err == nil {
		c.show(wire.ForActor(e))
	}
	return err
}

func (c *chat) answerTell(words string) error {
	if c.lastTeller == "" {
		return c.reject("Nobody has told you anything yet. Type tell NAME TEXT.")
	}
	if words == "" {
		return c.mayTalk("reply TEXT", words)
	}
	return c.tell(c.lastTeller + " " + words)
}

func (c *chat) shout(words string) error {
	return c.broadcast("shout TEXT", words, wire.Shouted{Talker: c.hero.Name, Words: words})
}

// broadcast is for talk that reaches the whole server, all of which shares one limit.
func (c *chat) broadcast(usage, words string, e event.Event) error {
	if err := c.mayTalk(usage, words); err != nil {
		return err
	}
	if c.shouts != nil && !c.shouts.Allow() {
		return c.reject("You are shouting too often, and that was not sent. Wait %s.", shoutEvery)
	}
	if !c.host.Shouts.Allow(c.conn.Household) {
		return c.reject("There is too much shouting from your address, and that was not sent. Wait a moment.")
	}
	_, err := c.askWorld(wire.Query{Op: wire.Broadcast, Asker: c.hero.ID, Message: wire.ForBystander(e)})
	if err == nil {
		c.show(wire.ForActor(e))
	}
	return err
}

func (c *chat) invite(name string) error {
	if err := c.mayTalk("invite NAME", name); err != nil {
		return err
	}
	friend, _, err := c.find(wire.Query{Op: wire.Locate, Name: name})
	switch {
	case err != nil:
		return err
	case friend.Zone == c.at.Zone:
		return c.reject("%s is already here.", friend.Name)
	case c.at.Closed:
		return c.reject("Nobody can join this game. The daily is played alone, and an arena closes at the first blow.")
	case c.at.Spec.Policy().Admission == game.Invited && !c.at.Owner:
		return c.reject("Only this game's owner can invite to it.")
	}
	if err := c.act(game.Input{Kind: game.Invite, Friend: friend.ID}); err != nil {
		return err
	}
	return c.send(friend.Name, wire.Invitation{Inviter: c.hero.Name, Friend: friend.Name, Game: c.at.Spec})
}

const maxIgnored = 100

func (c *chat) ignore(typed string) error {
	name, err := names.Parse(typed)
	key := names.Key(name)
	switch i := slices.Index(c.settings.Ignored, key); {
	case typed == "" && len(c.settings.Ignored) == 0:
		c.notify("You ignore nobody. Type ignore NAME to hide a hero's talk.")
	case typed == "":
		c.notify("You ignore " + text.List(c.settings.Ignored, "and") + ". Type ignore NAME to hear one again.")
	case err != nil:
		return c.reject("Nobody can be called that: %v.", err)
	case key == names.Key(c.hero.Name):
		c.refuse("You can't ignore yourself.")
	case i >= 0:
		c.settings.Ignored = slices.Delete(c.settings.Ignored, i, i+1)
		c.notify("You listen to " + name + " again.")
		return account{c.avatar}.saveSettings()
	case len(c.settings.Ignored) == maxIgnored:
		return c.reject("You can ignore at most %d heroes.", maxIgnored)
	default:
		c.settings.Ignored = append(c.settings.Ignored, key)
		c.notify("You now ignore " + name + ". Type ignore " + name + " again to undo it.")
		return account{c.avatar}.saveSettings()
	}
	return nil
}

const whoPage = 20

func (c *chat) who(typed string) error {
	page, err := strconv.Atoi(typed)
	if typed == "" {
		page = 1
	} else if err != nil || page < 1 || page > 1<<20 {
		return c.reject("Type who, or who and a page number.")
	}
	answer, err := c.askWorld(wire.Query{Op: wire.Who, Limit: page * whoPage})
	if err != nil {
		return err
	}
	pages := max(1, (answer.Count+whoPage-1)/whoPage)
	page = min(page, pages)
	heroes := answer.Heroes[min((page-1)*whoPage, len(answer.Heroes)):]

	var rows [][]event.Choice
	for _, hero := range heroes {
		if hero.AFK != "" {
			hero.Title = strings.TrimSpace(hero.Title + " (afk)")
		}
		rows = append(rows, event.Row(strings.TrimSpace(hero.Name+" "+hero.Title), "in "+hero.Spec.String()))
	}
	blocks := []event.Block{event.Heading(text.Count(answer.Count, "hero is", "heroes are") + " online:"), event.Table(rows)}
	if page < pages {
		next := event.Choice{Label: "Next page", Line: fmt.Sprint("who ", page+1)}
		blocks = append(blocks, event.Lines(fmt.Sprintf("Page %d of %d. Type %s for the next.", page, pages, next.Line), next))
	}
	c.report(blocks...)
	return nil
}

// onlineNames is for Tab, which is of no use in a crowd and so does not list one.
func (c *chat) onlineNames() []string {
	answer, _ := c.host.World.Ask(c.ctx, wire.Query{Op: wire.Who, Limit: 200})
	var online []string
	for _, hero := range answer.Heroes {
		if hero.ID != c.hero.ID {
			online = append(online, hero.Name)
		}
	}
	return online
}
