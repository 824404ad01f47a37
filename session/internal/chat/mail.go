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
	action := c.conv.Words.Meaning(text.Fold(name), "read", "delete")
	which := c.conv.Words.Meaning(text.Fold(words), "all")
	_, err := strconv.Atoi(words)
	isNumberOrEmpty := err == nil || words == ""
	namesLetters := isNumberOrEmpty || which == "all" || strings.HasPrefix(words, "#")
	switch {
	case name == "", action == "read" && isNumberOrEmpty:
		return c.readMail()
	case action == "delete" && namesLetters:
		return c.deleteMail(which)
	}
	return c.writeMail(name, words)
}

func (c *Chat) writeMail(name, words string) error {
	if err := c.CheckTalk(c.conv.Words.Text("server_usage_mail"), words); err != nil {
		return err
	}
	recipient, err := c.sendLetter(name, store.Mail{Words: words})
	if errors.Is(err, store.ErrNotFound) {
		return c.conv.Decline("server_no_mailbox_for", "name", name)
	}
	if err != nil {
		return err
	}
	c.conv.Inform("server_letter_sent", "name", recipient)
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
		return "", c.conv.Decline("server_address_mails")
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
		return "", c.conv.Decline("server_mailbox_full", "name", recipient.Name, "n", store.MaxMail, "each", store.MaxMailPerSender)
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
		c.conv.Inform("server_missed_at_drop", "ago", c.ago(tell.Sent))
		c.conv.Show(wire.ForActor(wire.Relayed{Words: tell.Words}))
		return
	}
	c.replyTo = tell.Name
	c.conv.Inform("server_missed_tell", "ago", c.ago(tell.Sent), "sender", c.senderOf(tell))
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
		news := c.conv.Words.Text("server_new_letters", "n", len(unread))
		c.conv.Report(event.Lines(news, event.Choices(c.conv.Words.CommandWord("mail"))...))
	}
}

// CheckMail says how many new letters the hero has, as a postmaster would.
func (c *Chat) CheckMail(string) error {
	if !c.player.Hero.Registered {
		return c.conv.Decline("server_guest_has_no_mailbox")
	}
	letters, err := c.openMailbox()
	if err != nil {
		return err
	}
	if unread := slices.DeleteFunc(letters, isSeen); len(unread) > 0 {
		news := c.conv.Words.Text("server_post_waiting", "n", len(unread))
		c.conv.Report(event.Lines(news, event.Choices(c.conv.Words.CommandWord("receive"))...))
	} else {
		c.conv.Inform("server_post_nothing")
	}
	return nil
}

// ReceiveMail shows the hero's letters.
func (c *Chat) ReceiveMail(string) error { return c.readMail() }

func (c *Chat) readMail() error {
	if !c.player.Hero.Registered {
		return c.conv.Decline("server_guest_has_no_mailbox")
	}
	letters, err := c.openMailbox()
	if err != nil {
		return err
	}
	if len(letters) == 0 {
		c.conv.Inform("server_no_letters")
		return nil
	}
	blocks := []event.Block{event.Heading(c.conv.Words.Text("server_letters_heading"))}
	c.listedMail = nil
	for i, letter := range letters {
		c.listedMail = append(c.listedMail, letter.ID)
		blocks = append(blocks, c.describeLetter(i+1, letter))
	}
	c.conv.Report(blocks...)
	return c.markSeen(slices.DeleteFunc(letters, isSeen))
}

func (c *Chat) describeLetter(number int, letter store.Mail) event.Block {
	words := c.conv.Words
	button := event.Choice{
		Label: words.Text("server_delete_letter", "n", number),
		Line:  fmt.Sprintf("%s %s #%d", words.CommandWord("mail"), words.Word("delete"), letter.ID),
	}
	sender := c.senderOf(letter)
	heading := words.Text("server_letter", "n", number, "sender", sender, "ago", c.ago(letter.Sent), "seen", letter.Seen)
	return event.Lines(heading+" "+letter.Words, button)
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
		return c.conv.Decline("server_letter_gone")
	}
	if err := c.player.Store.Talk().DeleteMail(c.conv.Ctx, letters); err != nil {
		return c.player.StoreFailed("Nothing is erased", err)
	}
	c.conv.Inform("server_letters_erased", "n", len(letters))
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
		return nil, c.conv.Decline("server_list_mail_first")
	case which == "all":
		return c.listedMail, nil
	case number < 1 || number > len(c.listedMail):
		return nil, c.conv.Decline("server_which_letter", "n", len(c.listedMail))
	}
	return c.listedMail[number-1 : number], nil
}

func (c *Chat) senderOf(letter store.Mail) string {
	// A tell that was caught in a dead link has no sender's ID, so its sender only appears to be a guest.
	if letter.FromGuest && letter.Sender != 0 {
		return c.conv.Words.Text("server_guest_sender", "name", letter.Name)
	}
	return letter.Name
}

func isSeen(letter store.Mail) bool { return letter.Seen }

func (c *Chat) ago(unixMilli int64) string {
	duration := records.FormatDuration(time.Now().UnixMilli() - unixMilli)
	days, isDays := strings.CutSuffix(duration, " days")
	if isDays {
		return c.conv.Words.Text("server_days_ago", "n", days)
	}
	return c.conv.Words.Text("server_ago", "time", duration)
}
