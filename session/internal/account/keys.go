package account

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/login/permit"
	"catacomb/internal/text"
	"catacomb/session/internal/conversation"
)

// Keys runs the keys command for a registered hero.
func (a *Account) Keys(args string) error {
	keys, err := a.player.Store.Keys(a.conv.Ctx, a.player.Hero.ID)
	if err != nil {
		return a.player.StoreFailed("Your keys cannot be read", err)
	}
	action, key := text.CutWord(args)
	switch strings.ToLower(action) {
	case "":
		a.listKeys(keys)
		return nil
	case "add":
		return a.linkKey()
	case "remove":
		if number, err := strconv.Atoi(key); err == nil && number >= 1 && number <= len(keys) {
			key = keys[number-1]
		}
		return a.unlinkKey(keys, key)
	}
	return a.conv.Reject("Type keys, keys add, or keys remove and a number.")
}

func (a *Account) listKeys(keys []string) {
	name := a.player.Hero.Name
	if len(keys) == 0 {
		a.conv.Notify("No SSH key is linked to " + name + ". Come in by SSH and type keys add.")
		return
	}
	lines := []string{"These SSH keys log in as " + name + " (keys remove NUMBER takes one away):"}
	for i, key := range keys {
		if key == a.player.Origin.Key {
			key += " (this one)"
		}
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, key))
	}
	a.conv.Notify(strings.Join(lines, "\n"))
}

func (a *Account) linkKey() error {
	p := a.player
	if p.Origin.Key == "" {
		return a.conv.Reject("This connection has no SSH key to link.")
	}
	if err := p.Store.LinkKey(a.conv.Ctx, p.Hero.ID, p.Origin.Key); err != nil {
		return p.StoreFailed("The key is not linked", err)
	}
	a.conv.Notify("This key is now linked to " + p.Hero.Name + ".")
	return nil
}

func (a *Account) unlinkKey(keys []string, key string) error {
	p := a.player
	if !slices.Contains(keys, key) {
		return a.conv.Reject("You have no such key. Type keys for their numbers.")
	}
	if err := a.Check(a.Identity(), permit.ChangeAccount); err != nil {
		return err
	}
	hero, err := p.Store.HeroNamed(a.conv.Ctx, p.Hero.Name)
	if err != nil {
		return p.StoreFailed("The key is not removed", err)
	}
	if len(keys) == 1 && hero.Password == "" {
		return a.conv.Reject("That key is your only way in. Type password first.")
	}
	if err := p.Store.UnlinkKey(a.conv.Ctx, p.Hero.ID, key); err != nil {
		return p.StoreFailed("The key is not removed", err)
	}
	a.conv.Notify("Removed " + key + ".")
	return nil
}

// OfferKey offers to link the SSH key of a player who has just logged in with a password.
// A line that is not an answer is a command that was typed ahead, and goes back into the typeahead.
func (a *Account) OfferKey() error {
	typeahead := &a.conv.Typeahead
	// A player who has not yet seen the question means north by n.
	nMeansNo := a.conv.Terminal != nil && typeahead.Len() == 0
	prompt := "Link this SSH key to " + a.player.Hero.Name + ", so that next time you are asked nothing (yes, no)?"
	answer, err := a.conv.Prompt(conversation.NewQuestion(prompt, conversation.YesOrNo...))
	if errors.Is(err, conversation.ErrEndOfInput) {
		return nil
	}
	if err != nil {
		return err
	}
	word := strings.ToLower(strings.TrimSpace(answer))
	if word == "yes" || word == "y" {
		return a.linkKey()
	}
	isNo := word == "no" || word == "cancel" || word == "" || word == "n" && nMeansNo
	if !isNo {
		typeahead.Insert(0, conversation.Input{Input: text.Input{Line: answer}, Burst: typeahead.Burst()})
	}
	a.conv.Hint("The key is not linked. Type keys add if you change your mind.")
	return nil
}
