package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

func (c *chat) mail(rest string) error {
	name, words := text.CutWord(rest)
	_, notNumber := strconv.Atoi(words)
	switch verb := text.Fold(name); {
	case name == "", verb == "read" && (words == "" || notNumber == nil):
		return c.readMail()
	case verb == "delete" && (words == "" || notNumber == nil || text.Fold(words) == "all" || strings.HasPrefix(words, "#")):
		return c.deleteMail(text.Fold(words))
	}
	if err := c.mayTalk("mail NAME TEXT", words); err != nil {
		return err
	}
	to, err := c.post(name, store.Letter{Words: words})
	if errors.Is(err, store.ErrNotFound) {
		return c.reject("No lasting hero is called %s, and a guest has no mailbox.", name)
	} else if err == nil {
		c.notify("Your letter is in " + to + "'s mailbox.")
	}
	return err
}

// post returns the hero's name as they spell it. One who ignores the sender gets nothing, and the sender cannot tell.
func (c *chat) post(name string, letter store.Letter) (string, error) {
	to, err := c.host.Store.HeroNamed(c.ctx, name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return "", err
	case err != nil:
		return "", c.storeFailed("That was not sent", err)
	case !c.host.Letters.Allow(c.conn.Household):
		return "", c.reject("There is too much mail from your address, and that was not sent. Wait a moment.")
	}
	if err := c.check(c.speaker(), permit.Reach(to)); errors.Is(err, permit.ErrIgnored) {
		return to.Name, nil
	} else if err != nil {
		return "", err
	}
	letter.Sender = c.hero.ID
	letter.Name = c.hero.Name
	if err := c.host.Store.Talk().SendLetter(c.ctx, to.ID, letter); errors.Is(err, store.ErrMailboxFull) {
		return "", c.reject("That was not sent: %s's mailbox is full. It holds %d letters, and %d from one hero.", to.Name, store.MaxLetters, store.MaxLettersFrom)
	} else if err != nil {
		return "", c.storeFailed("That was not sent", err)
	}
	// They may be online, or have come since they were looked for. If not, they hear at their login.
	_, _ = c.host.World.Ask(c.ctx, wire.Query{Op: wire.Tell, Name: to.Name, Message: wire.ForBystander(wire.Mailed{Sender: c.hero.Name})})
	return to.Name, nil
}

// letters leaves out, and erases, those from anyone whom the hero has come to ignore before seeing them.
func (c *chat) letters() ([]store.Letter, error) {
	all, err := c.host.Store.Talk().Letters(c.ctx, c.hero.ID)
	var wanted, unwanted []store.Letter
	for _, l := range all {
		if !l.Seen && permit.Ignores(c.settings, l.Name) {
			unwanted = append(unwanted, l)
		} else {
			wanted = append(wanted, l)
		}
	}
	if unwanted != nil {
		err = c.host.Store.Talk().DeleteLetters(c.ctx, unwanted)
	}
	if err != nil {
		return nil, c.storeFailed("Your mail cannot be read", err)
	}
	return wanted, nil
}

func senderOf(l store.Letter) string {
	if l.FromGuest && l.Sender != 0 { // A tell that was kept as a link dropped has only its sender's name.
		return l.Name + " (guest)"
	}
	return l.Name
}

func ago(moment int64) string { return records.Span(time.Now().UnixMilli()-moment) + " ago" }

// showTells shows those that have waited, and returns the letters.
func (c *chat) showTells() ([]store.Letter, error) {
	all, err := c.letters()
	var tells, letters []store.Letter
	for _, l := range all {
		if !l.IsTell {
			letters = append(letters, l)
			continue
		}
		tells = append(tells, l)
		if l.Name == "" {
			c.notify("As your link dropped, " + ago(l.Sent) + ":")
			c.show(wire.ForActor(wire.Relayed{Words: l.Words}))
			continue
		}
		c.lastTeller = l.Name
		c.notify("While you were away, " + ago(l.Sent) + ", from " + senderOf(l) + ":")
		c.show(&wire.Message{Event: wire.Told{Talker: l.Name, Listener: c.hero.Name, Words: l.Words}, View: event.Target})
	}
	if err == nil && tells != nil {
		err = c.see(tells)
	}
	return letters, err
}

// see sends the letters on their way before it notes them, so that at worst one is shown twice.
func (c *chat) see(letters []store.Letter) error {
	if err := c.flush(); err != nil {
		return err
	}
	if err := c.host.Store.Talk().SeeLetters(c.ctx, letters); err != nil {
		return c.storeFailed("Your mail is not marked as read", err)
	}
	return nil
}

func isSeen(l store.Letter) bool { return l.Seen }

// tellOfMail is for a login.
func (c *chat) tellOfMail() {
	letters, _ := c.showTells() // it has told the player of any failure
	if unread := len(slices.DeleteFunc(letters, isSeen)); unread > 0 {
		c.report(event.Lines("You have "+text.Count(unread, "new letter", "new letters")+". Type mail.", event.Choices("mail")...))
	}
}

func (c *chat) readMail() error {
	if !c.hero.Lasting {
		return c.reject("A guest has no mailbox. Type password to keep this hero, or mail NAME TEXT to write to a lasting one.")
	}
	letters, err := c.showTells()
	if err != nil {
		return err
	} else if len(letters) == 0 {
		c.notify("You have no letters. Type mail NAME TEXT to write one.")
		return nil
	}
	blocks := []event.Block{event.Heading("Your letters (mail delete NUMBER erases one, and mail delete all every one):")}
	c.listedMail = nil
	for i, l := range letters {
		c.listedMail = append(c.listedMail, l.ID)
		when := ago(l.Sent)
		if !l.Seen {
			when += ", new"
		}
		erase := event.Choice{Label: fmt.Sprint("Delete ", i+1), Line: fmt.Sprint("mail delete #", l.ID)}
		blocks = append(blocks, event.Lines(fmt.Sprintf("%d. From %s, %s: %s", i+1, senderOf(l), when, l.Words), erase))
	}
	c.report(blocks...)
	if unread := slices.DeleteFunc(letters, isSeen); len(unread) > 0 {
		return c.see(unread)
	}
	return nil
}

// deleteMail erases only letters that are still in the hero's own mailbox, so that a stale button erases nothing else.
func (c *chat) deleteMail(which string) error {
	ids, err := c.letterIDs(which)
	if err != nil {
		return err
	}
	letters, err := c.letters()
	if err != nil {
		return err
	}
	letters = slices.DeleteFunc(letters, func(l store.Letter) bool { return !slices.Contains(ids, l.ID) })
	if len(letters) == 0 {
		return c.reject("That is no longer in your mailbox. Type mail to see what is.")
	}
	if err := c.host.Store.Talk().DeleteLetters(c.ctx, letters); err != nil {
		return c.storeFailed("Nothing is erased", err)
	}
	c.notify("Erased " + text.Count(len(letters), "letter", "letters") + ".")
	return nil
}

// letterIDs reads a button's #ID, or else a number or all, which go by the last list that was shown.
func (c *chat) letterIDs(which string) ([]int64, error) {
	if digits, isID := strings.CutPrefix(which, "#"); isID {
		id, _ := strconv.ParseInt(digits, 10, 64) // No letter has the ID 0.
		return []int64{id}, nil
	}
	switch number, _ := strconv.Atoi(which); {
	case c.listedMail == nil:
		return nil, c.reject("Type mail first, to see your letters and their numbers.")
	case which == "all":
		return c.listedMail, nil
	case number < 1 || number > len(c.listedMail):
		return nil, c.reject("Type mail delete and a number from 1 to %d, or all.", len(c.listedMail))
	default:
		return c.listedMail[number-1 : number], nil
	}
}
