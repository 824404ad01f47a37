// Package socials names the gestures, such as smile and bow, that a player can make with one word. Their phrases are in package
// wording. Sessions and games call it.
package socials

import (
	"slices"
	"strings"
	"sync"

	"catacomb/internal/content/wording"
)

// KeyPrefix, followed by a social's English name, is the key of its phrase.
const KeyPrefix = "server_social_"

var names = sync.OnceValue(func() (all []string) {
	for _, key := range wording.New(wording.English, nil).Keys(KeyPrefix) {
		all = append(all, strings.TrimPrefix(key, KeyPrefix))
	}
	return all
})

// Has reports whether a word is the English name of a social.
func Has(word string) bool {
	_, found := slices.BinarySearch(names(), word)
	return found
}

// Names returns the English name of every social, in sorted order.
func Names() []string { return slices.Clone(names()) }

var (
	greetings  = strings.Fields("hello hi hey hiya hullo howdy greetings morning afternoon evening")
	courtesies = strings.Fields("thanks thankyou thx cheers goodbye goodnight sorry please")
)

// IsGreeting reports whether a word, with any punctuation after it, is one that starts a conversation.
func IsGreeting(word string) bool { return slices.Contains(greetings, bare(word)) }

// IsSmallTalk reports whether a line that starts with a word is surely meant to be said aloud.
func IsSmallTalk(word string) bool {
	return IsGreeting(word) || slices.Contains(courtesies, bare(word))
}

func bare(word string) string { return strings.ToLower(strings.TrimRight(word, ".,!?")) }
