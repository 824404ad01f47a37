package dg

import (
	"cmp"
	"slices"
	"strings"
)

// commandWork is the price of searching the commands.
const commandWork = 20

// commands lists the commands that a Diku player knows. An abbreviation means the first of them that it starts.
var commands = strings.Fields(`north east south west up down northwest northeast southeast southwest
	at assist ask afk alias attach backstab bandage balance bash brief buy buildwalk cast check close consider commands credits
	deposit detach diagnose dig donate drink drop eat emote enter equipment exits examine fill flee follow get give goto gold gossip
	group grab gsay help hit hide hold holler inventory identify idea junk kill kick look leave levels list lock load map mail medit
	nohassle order offer open oedit put pick pour practice purge quaff qedit quest quit reply rest read recite receive remove rent
	report rescue redit rclone say score scan sit save sacrifice sell sedit shout sip sleep sneak split stand steal tell take taste
	time title toggle track trigedit unlock use value vdelete wake wear weather who where whisper wield wimpy withdraw write
	zedit zpurge`)

// Socials lists the gestures that monsters in the stock worlds make.
var Socials = strings.Fields(`agree apologise applaud barf beam beckon beg bleed blink blush bounce bow burp cackle caress cheer chuckle
	clap comb comfort cough cower cringe cry cuddle curse curtsey dance daydream drool embrace faint flex flirt frown fume gasp gaze
	giggle glare greet grimace grin groan grovel growl grumble grunt hiccup hiss hop howl hug hum kiss kneel laugh lick massage meow moan
	mumble mutter nibble nod nudge nuzzle ogle pant pat peer pet point poke ponder pout pray puke punch purr roar roll ruffle salute
	scowl scream shake shiver shrug shudder sigh sing slap smile smirk snap snarl sneer sneeze snicker sniff snigger snore snort snuggle
	sob spank spit squeeze stare stretch strut sulk swoon tackle tap taunt thank think tickle twiddle wave whimper whine whistle wiggle
	wince wink worship yawn yodel`)

// CommandFor returns the command or the social that a word abbreviates, or "".
func CommandFor(word string) string {
	word = strings.ToLower(word)
	if slices.Contains(Socials, word) {
		return word
	}
	for _, list := range [...][]string{commands, Socials} {
		if i := slices.IndexFunc(list, func(command string) bool { return strings.HasPrefix(command, word) }); i >= 0 && word != "" {
			return list[i]
		}
	}
	return ""
}

// Actions lists the commands that only a trigger can give. A script writes one as %send%, or with its owner's letter, as msend.
var Actions = strings.Fields(`send echo echoaround asound zoneecho recho load purge force teleport damage door at transform move
	timer goto kill junk follow hunt remember forget`)

// ActionFor returns the action that a word in lower case means, or "". Any owner's letter will do.
func ActionFor(word string) string {
	if len(word) > 1 && strings.IndexByte("mow", word[0]) >= 0 && slices.Contains(Actions, word[1:]) {
		return word[1:]
	}
	if word == "attach" || word == "detach" || word == "dg_cast" || word == "dg_affect" {
		return word
	}
	return ""
}

// actionVariables lists the actions that can be written as a variable.
var actionVariables = Actions[:slices.Index(Actions, "timer")]

// ActionVariable returns the command that a variable such as %send% stands for, or "".
func ActionVariable(name string) string {
	if slices.Contains(actionVariables, name) {
		return "m" + name + " "
	}
	return ""
}

// actionWritten is like ActionFor, for a word in either case that may also be a variable such as %send%.
func actionWritten(word string) string {
	word = strings.ToLower(word)
	return ActionFor(cmp.Or(strings.TrimSpace(ActionVariable(strings.Trim(word, "%"))), word))
}
