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
	switch a.conv.Words.Meaning(strings.ToLower(action), "add", "remove") {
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
	return a.conv.Decline("server_keys_usage")
}

func (a *Account) listKeys(keys []string) {
	name := a.player.Hero.Name
	if len(keys) == 0 {
		a.conv.Inform("server_no_keys", "name", name)
		return
	}
	lines := []string{a.conv.Words.Text("server_keys_heading", "name", name)}
	for i, key := range keys {
		if key == a.player.Origin.Key {
			key = a.conv.Words.Text("server_this_key", "key", key)
		}
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, key))
	}
	a.conv.Notify(strings.Join(lines, "\n"))
}

func (a *Account) linkKey() error {
	p := a.player
	if p.Origin.Key == "" {
		return a.conv.Decline("server_no_key_to_link")
	}
	if err := p.Store.LinkKey(a.conv.Ctx, p.Hero.ID, p.Origin.Key); err != nil {
		return p.StoreFailed("The key is not linked", err)
	}
	a.conv.Inform("server_key_linked", "name", p.Hero.Name)
	return nil
}

func (a *Account) unlinkKey(keys []string, key string) error {
	p := a.player
	if !slices.Contains(keys, key) {
		return a.conv.Decline("server_no_such_key")
	}
	if err := a.Check(a.Identity(), permit.ChangeAccount); err != nil {
		return err
	}
	hero, err := p.Store.HeroNamed(a.conv.Ctx, p.Hero.Name)
	if err != nil {
		return p.StoreFailed("The key is not removed", err)
	}
	if len(keys) == 1 && hero.Password == "" {
		return a.conv.Decline("server_only_key")
	}
	if err := p.Store.UnlinkKey(a.conv.Ctx, p.Hero.ID, key); err != nil {
		return p.StoreFailed("The key is not removed", err)
	}
	a.conv.Inform("server_key_removed", "key", key)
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
