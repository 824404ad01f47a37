package olc

import (
	"cmp"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/text"
)

func builders(env *Env, line string) error {
	word, rest := cutFirst(line)
	name, listed := text.CutWord(rest)
	areas := env.areasIn(listed)
	switch {
	case word == "":
		return listBuilders(env)
	case (word == "add" || word == "remove") && name != "" && areas == nil:
		return setBuilder(env, name, word == "add")
	case (word == "give" || word == "take") && areas != nil:
		grant := build.Grant{Hero: name, Areas: areas, IsTakenBack: word == "take"}
		member, err := env.Service.SetAreas(env.Context, env.Who, env.Realm, grant)
		if err == nil {
			env.say("%s now has %s.", member.Name, build.DescribeAccess(member.Access))
		}
		return err
	}
	return build.Refuse("Type builders add NAME, builders remove NAME, builders give NAME AREA, or builders take NAME AREA.")
}

func listBuilders(env *Env) error {
	members, owner, err := env.Service.Members(env.Context, env.Who, env.Realm)
	if err != nil {
		return err
	}
	var lines []string
	for _, m := range members {
		if m.ID == owner {
			m.Name += " (the owner)"
		}
		lines = append(lines, m.Name+" has "+build.DescribeAccess(m.Access)+".")
	}
	env.say("The builders of %s:\n%s\nThe owner can type builders add NAME, and builders give NAME AREA.",
		env.Realm, indent(cmp.Or(strings.Join(lines, "\n"), "Nobody.")))
	return nil
}

func setBuilder(env *Env, name string, isMember bool) error {
	name, err := env.Service.SetMember(env.Context, env.Who, env.Realm, name, isMember)
	switch {
	case err != nil:
	case isMember:
		env.say("%s is now a builder of %s, and can type build %[2]s. They can change nothing until you type builders give %[1]s AREA, "+
			"or builders give %[1]s all.", name, env.Realm)
	default:
		env.say("%s is no longer a builder of %s.", name, env.Realm)
	}
	return err
}
