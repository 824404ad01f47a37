package chat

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

// Mail runs the mail command. A hero may be called Read or Delete, so those words count as names when text follows them.
func (c *Chat) Mail(args string) error {
	name, words := text.CutWord(args)
	action := text.Fold(name)
	_, err := strconv.Atoi(words)
	isNumberOrEmpty := err == nil || words == ""
	namesLetters := isNumberOrEmpty || text.Fold(words) == "all" || strings.HasPrefix(words, "#")
	switch {
	case name == "", action == "read" && isNumberOrEmpty:
		return c.readMail()
	case action == "delete" && namesLetters:
		return c.deleteMail(text.Fold(words))
	}
	return c.writeMail(name, words)
}

func (c *Chat) writeMail(name, words string) error {
	if err := c.CheckTalk("mail NAME TEXT", words); err != nil {
		return err
	}
	recipient, err := c.sendLetter(name, store.Mail{Words: words})
	if errors.Is(err, store.ErrNotFound) {
		return c.conv.Reject("No lasting hero is called %s, and a guest has no mailbox.", name)
	}
	if err != nil {
		return err
	}
	c.conv.Notify("Your letter is in " + recipient + "'s mailbox.")
	return nil
}

// sendLetter returns the recipient's name as they spell it, or store.ErrNotFound.
// A hero who ignores the sender gets nothing, and the sender is not told so.
func (c *Chat) sendLetter(name string, letter store.Mail) (string, error) {
	p := c.player
	recipient, err := p.Store.HeroNamed(c.conv.Ctx, name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return "", err
	case err != nil:
		return "", p.StoreFailed("That was not sent", err)
	case !c.config.Letters.Allow(p.Origin.Household):
		return "", c.conv.Reject("There is too much mail from your address, and that was not sent. Wait a moment.")
	}
	err = c.account.Check(c.Speaker(), permit.TalkTo(recipient))
	if errors.Is(err, permit.ErrIgnored) {
		return recipient.Name, nil
	}
	if err != nil {
		return "", err
	}
	letter.Sender = p.Hero.ID
	letter.Name = p.Hero.Name
	err = p.Store.Talk().SendMail(c.conv.Ctx, recipient.ID, letter)
	if errors.Is(err, store.ErrMailboxFull) {
		const full = "That was not sent: %s's mailbox is full. It holds %d letters, and %d from one hero."
		return "", c.conv.Reject(full, recipient.Name, store.MaxMail, store.MaxMailPerSender)
	}
	if err != nil {
		return "", p.StoreFailed("That was not sent", err)
	}
	c.notifyIfOnline(c.conv.Ctx, recipient.Name, wire.ForBystander(wire.Mailed{Sender: p.Hero.Name}))
	return recipient.Name, nil
}

// loadMailbox returns the hero's letters and stored tells. It erases any unread ones from heroes whom they ignore.
func (c *Chat) loadMailbox() ([]store.Mail, error) {
	talk := c.player.Store.Talk()
	all, err := talk.Mailbox(c.conv.Ctx, c.player.Hero.ID)
	var wanted, unwanted []store.Mail
	for _, letter := range all {
		if !letter.Seen && permit.Ignores(c.conv.Settings, letter.Name) {
			unwanted = append(unwanted, letter)
		} else {
			wanted = append(wanted, letter)
		}
	}
	if unwanted != nil {
		err = talk.DeleteMail(c.conv.Ctx, unwanted)
	}
	if err != nil {
		return nil, c.player.StoreFailed("Your mail cannot be read", err)
	}
	return wanted, nil
}

// openMailbox shows the stored tells, and returns the letters.
func (c *Chat) openMailbox() ([]store.Mail, error) {
	all, err := c.loadMailbox()
	if err != nil {
		return nil, err
	}
	var tells, letters []store.Mail
	for _, letter := range all {
		if letter.IsTell {
			tells = append(tells, letter)
			c.showStoredTell(letter)
		} else {
			letters = append(letters, letter)
		}
	}
	return letters, c.markSeen(tells)
}

func (c *Chat) showStoredTell(tell store.Mail) {
	// A whisper or a gift that was caught in a dead link is stored as its text, with no sender.
	if tell.Name == "" {
		c.conv.Notify("As your link dropped, " + ago(tell.Sent) + ":")
		c.conv.Show(wire.ForActor(wire.Relayed{Words: tell.Words}))
		return
	}
	c.replyTo = tell.Name
	c.conv.Notify("While you were away, " + ago(tell.Sent) + ", from " + senderOf(tell) + ":")
	told := wire.Told{Talker: tell.Name, Listener: c.player.Hero.Name, Words: tell.Words}
	c.conv.Show(&wire.Message{Event: told, View: event.Target})
}

// markSeen flushes the output before it marks the letters, so that a failure can repeat a letter but never lose one.
func (c *Chat) markSeen(letters []store.Mail) error {
	if len(letters) == 0 {
		return nil
	}
	if err := c.conv.Flush(); err != nil {
		return err
	}
	if err := c.player.Store.Talk().MarkMailSeen(c.conv.Ctx, letters); err != nil {
		return c.player.StoreFailed("Your mail is not marked as read", err)
	}
	return nil
}

// AnnounceMail shows a returning hero their stored tells, and says how many new letters they have.
func (c *Chat) AnnounceMail() {
	// The player has been told of any failure, and the login goes on.
	letters, _ := c.openMailbox()
	if unread := slices.DeleteFunc(letters, isSeen); len(unread) > 0 {
		count := text.Count(len(unread), "new letter", "new letters")
		c.conv.Report(event.Lines("You have "+count+". Type mail.", event.Choices("mail")...))
	}
}

func (c *Chat) readMail() error {
	if !c.player.Hero.Registered {
		return c.conv.Reject("A guest has no mailbox. Type password to keep this hero, or mail NAME TEXT to write to a lasting one.")
	}
	letters, err := c.openMailbox()
	if err != nil {
		return err
	}
	if len(letters) == 0 {
		c.conv.Notify("You have no letters. Type mail NAME TEXT to write one.")
		return nil
	}
	blocks := []event.Block{event.Heading("Your letters (mail delete NUMBER erases one, and mail delete all every one):")}
	c.listedMail = nil
	for i, letter := range letters {
		c.listedMail = append(c.listedMail, letter.ID)
		when := ago(letter.Sent)
		if !letter.Seen {
			when += ", new"
		}
		button := event.Choice{Label: fmt.Sprint("Delete ", i+1), Line: fmt.Sprint("mail delete #", letter.ID)}
		blocks = append(blocks, event.Lines(fmt.Sprintf("%d. From %s, %s: %s", i+1, senderOf(letter), when, letter.Words), button))
	}
	c.conv.Report(blocks...)
	return c.markSeen(slices.DeleteFunc(letters, isSeen))
}

// deleteMail erases only letters that are still in the hero's own mailbox, so that a stale button erases nothing else.
func (c *Chat) deleteMail(which string) error {
	ids, err := c.parseLetterIDs(which)
	if err != nil {
		return err
	}
	letters, err := c.loadMailbox()
	if err != nil {
		return err
	}
	letters = slices.DeleteFunc(letters, func(letter store.Mail) bool { return !slices.Contains(ids, letter.ID) })
	if len(letters) == 0 {
		return c.conv.Reject("That is no longer in your mailbox. Type mail to see what is.")
	}
	if err := c.player.Store.Talk().DeleteMail(c.conv.Ctx, letters); err != nil {
		return c.player.StoreFailed("Nothing is erased", err)
	}
	c.conv.Notify("Erased " + text.Count(len(letters), "letter", "letters") + ".")
	return nil
}

// parseLetterIDs reads a button's #ID, a number or the word all. The last two refer to the list that was last shown.
func (c *Chat) parseLetterIDs(which string) ([]int64, error) {
	if digits, isID := strings.CutPrefix(which, "#"); isID {
		// Bad digits give the ID 0, which no letter has.
		id, _ := strconv.ParseInt(digits, 10, 64)
		return []int64{id}, nil
	}
	number, _ := strconv.Atoi(which)
	switch {
	case c.listedMail == nil:
		return nil, c.conv.Reject("Type mail first, to see your letters and their numbers.")
	case which == "all":
		return c.listedMail, nil
	case number < 1 || number > len(c.listedMail):
		return nil, c.conv.Reject("Type mail delete and a number from 1 to %d, or all.", len(c.listedMail))
	}
	return c.listedMail[number-1 : number], nil
}

func senderOf(letter store.Mail) string {
	// A tell that was caught in a dead link has no sender's ID, so its sender only appears to be a guest.
	if letter.FromGuest && letter.Sender != 0 {
		return letter.Name + " (guest)"
	}
	return letter.Name
}

func isSeen(letter store.Mail) bool { return letter.Seen }

func ago(unixMilli int64) string {
	return records.FormatDuration(time.Now().UnixMilli()-unixMilli) + " ago"
}
