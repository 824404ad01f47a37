package olc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

func exitOf(room *edit.Definition, way string) *format.Exit {
	exits := edit.As[format.Room](room).Exits
	if i := slices.IndexFunc(exits, func(e format.Entry[format.Exit]) bool {
		return content.ExpandDirection(e.Key) == way
	}); i >= 0 {
		return &exits[i].Value
	}
	return nil
}

// opposite returns the direction that leads back. For an exit that is not a direction, it returns "out".
func opposite(way string) string {
	if back := map[string]string{"up": "down", "down": "up", "in": "out", "out": "in"}[way]; back != "" {
		return back
	}
	for _, back := range content.Directions {
		if d := content.DirectionOf(way); d != nil && back.Down == -d.Down && back.Right == -d.Right {
			return back.Name
		}
	}
	return "out"
}

// cutWay cuts the name of an exit from the start of a command's words.
func cutWay(line, example string) (way, rest string, err error) {
	way, rest = cutFirst(line)
	if joined := strings.ReplaceAll(way, "-", ""); content.DirectionOf(joined) != nil {
		way = joined
	}
	way = content.ExpandDirection(way)
	if way == "" || build.WithoutArticle(way+" x") == "x" {
		return "", "", build.Refuse("Which way? Type it first: %s.", example)
	}
	if meant := worldfile.MisspeltDirection(way); meant != "" {
		return "", "", build.Refuse("Did you mean %s?", meant)
	}
	// The word "to" is dropped, unless its capital letter shows that it starts a name.
	if to, after := cutFirst(rest); to == "to" && after != "" && !strings.HasPrefix(rest, "To") {
		rest = after
	}
	return way, rest, nil
}

func addExit(from *edit.Definition, way string, to native.Key) error {
	if taken := exitOf(from, way); taken != nil {
		return build.Refuse("In %s, %s already leads to %s. Choose another way, or unlink that first.", from.Name, way, taken.To.ID)
	}
	room := edit.As[format.Room](from)
	room.Exits = append(room.Exits, format.Entry[format.Exit]{Key: way, Value: format.Exit{To: from.RefTo(to)}})
	return nil
}

func dig(env *Env, line string) error {
	const example = "dig north The Cellar"
	way, name, err := cutWay(line, example)
	if err != nil {
		return err
	}
	first, _ := text.CutWord(line)
	if content.DirectionOf(way) == nil && (name == "" || first != text.Fold(first)) {
		return build.Refuse("Which way? Type it first: %s. Any one word in lower case can be a way too, such as ladder.", example)
	}
	name = text.Capitalize(cmp.Or(unquote(name), "A new room"))
	var made native.Key
	err = env.change(func(c *build.Change) (string, error) {
		room := c.Create(native.RoomKind, env.Room.Area, name)
		made = room.Key
		edit.As[format.Room](room).Name = format.Phrase(worldfile.Phrase(name))
		env.setSubject(c, made)
		errThere := addExit(c.Edit(env.Room), way, made)
		errBack := addExit(room, opposite(way), env.Room)
		return fmt.Sprintf("Dug %s, to the new room %s.", way, made.Name), cmp.Or(errThere, errBack)
	})
	if err != nil {
		return err
	}
	return env.jump(made)
}

func link(env *Env, line string) error {
	way, name, err := cutWay(line, "link north cellar")
	if err != nil {
		return err
	}
	isOneWay := false
	for _, ending := range []string{" oneway", " one-way", " one way"} {
		if before, found := strings.CutSuffix(strings.ToLower(name), ending); found {
			name = before
			isOneWay = true
		}
	}
	if name == "" {
		return build.Refuse("To which room? Type link %s ROOM. show rooms lists them.", way)
	}
	return env.change(func(c *build.Change) (string, error) {
		env.setSubject(c, env.Room)
		to, err := env.finder(c)(native.RoomKind, unquote(name))
		if err == nil {
			err = addExit(c.Edit(env.Room), way, to)
		}
		if err != nil || isOneWay {
			return fmt.Sprintf("Linked %s to %s, one way.", way, env.shortName(to)), err
		}
		if back := exitOf(c.Edit(to), opposite(way)); back != nil && to.Target(native.RoomKind, back.To) == env.Room {
			return fmt.Sprintf("Linked %s to %s.", way, env.shortName(to)), nil
		}
		if !c.Access().Covers(to.Area) {
			const done = "Linked %s to %s, one way. For the way back, a builder of %s can type there: link %s %s"
			return fmt.Sprintf(done, way, to.ID(), to.Area, opposite(way), env.Room.ID()), nil
		}
		err = addExit(c.Edit(to), opposite(way), env.Room)
		return fmt.Sprintf("Linked %s to %s, and %s back.", way, env.shortName(to), opposite(way)), err
	})
}

// exitSides returns one of a room's exits, the room that it leads to, and the word of the exit back. That word is ""
// if no exit leads back.
func exitSides(c *build.Change, room native.Key, way string) (near *format.Exit, far *edit.Definition, back string, err error) {
	near = exitOf(c.Edit(room), way)
	if near == nil {
		return nil, nil, "", build.Refuse("There is no exit %[1]s here. Type dig %[1]s NAME to make one.", way)
	}
	to := room.Target(native.RoomKind, near.To)
	if !c.Has(to) {
		return near, nil, "", nil
	}
	far = c.Edit(to)
	for _, e := range edit.As[format.Room](far).Exits {
		word := content.ExpandDirection(e.Key)
		leadsBack := to.Target(native.RoomKind, e.Value.To) == room
		isSameExit := to == room && word == way
		if leadsBack && !isSameExit && (back == "" || word == opposite(way)) {
			back = word
		}
	}
	return near, far, back, nil
}

func unlink(env *Env, line string) error {
	way, _, err := cutWay(line, "unlink north")
	if err != nil {
		return err
	}
	return env.change(func(c *build.Change) (string, error) {
		env.setSubject(c, env.Room)
		_, far, back, err := exitSides(c, env.Room, way)
		if err != nil {
			return "", err
		}
		remove := func(from *edit.Definition, way string) {
			room := edit.As[format.Room](from)
			room.Exits = slices.DeleteFunc(room.Exits, func(e format.Entry[format.Exit]) bool { return content.ExpandDirection(e.Key) == way })
		}
		remove(c.Edit(env.Room), way)
		if back == "" {
			return "Took out the exit " + way + ".", nil
		}
		if !c.Access().Covers(far.Area) {
			return fmt.Sprintf("Took out the exit %s. The one back from %s stays, since it is not in your areas.", way, far.ID()), nil
		}
		remove(far, back)
		return fmt.Sprintf("Took out the exit %s, and the one back from %s.", way, env.shortName(far.Key)), nil
	})
}

// mirrorDoor gives the exit back the same door as an exit, unless that is not the builder's to change.
func mirrorDoor(c *build.Change, room native.Key, way string) {
	near, far, back, _ := exitSides(c, room, way)
	if back == "" || !c.Access().Covers(far.Area) {
		return
	}
	other := exitOf(far, back)
	other.Door = near.Door
	other.Keywords = near.Keywords
	other.Lock = near.Lock
	if near.Key.ID != "" {
		other.Key = far.RefTo(room.Target(native.ItemKind, near.Key))
	}
}

func goTo(env *Env, name string) error {
	if name == "" {
		return build.Refuse("Which room? Type goto ROOM. show rooms lists them.")
	}
	var room native.Key
	err := env.view(func(c *build.Change) (err error) {
		room, err = env.destination(c, name)
		return err
	})
	if err != nil {
		return err
	}
	return env.jump(room)
}

// destination finds the room for goto. It prefers a room's whole id or name, then an area, and last a word of a room's name.
func (env *Env) destination(c *build.Change, name string) (native.Key, error) {
	if key := native.ParseKey(name); c.Has(key) && key.Kind == native.AreaKind {
		return entranceOf(c, key)
	}
	name = unquote(name)
	found := c.Search(env.Room.Area, name, native.RoomKind)
	_, isID := c.FindExact(env.Room.Area, name, native.RoomKind)
	if len(found) == 1 && (isID || isCalled(c, found[0], name)) {
		return found[0], nil
	}
	if len(found) == 0 && text.Fold(name) == "start" {
		return native.TheRealm.Target(native.RoomKind, edit.As[format.RealmFile](c.Read(native.TheRealm)).Start), nil
	}
	if word, rest := cutFirst(name); word == "area" && rest != "" && len(found) == 0 {
		area, err := c.Find("", rest, native.AreaKind)
		if err != nil {
			return area, err
		}
		return entranceOf(c, area)
	}
	if area, isArea := c.FindExact("", name, native.AreaKind); isArea && !strings.Contains(name, "/") {
		return entranceOf(c, area)
	}
	return c.Find(env.Room.Area, name, native.RoomKind)
}

func entranceOf(c *build.Change, area native.Key) (native.Key, error) {
	if entrance := edit.As[format.AreaFile](c.Read(area)).Entrance; entrance.ID != "" {
		return area.Target(native.RoomKind, entrance), nil
	}
	rooms := c.Keys(func(key native.Key) bool { return key.Kind == native.RoomKind && key.Area == area.Area })
	if len(rooms) == 0 {
		return native.Key{}, build.Refuse("The %s has no room.", area)
	}
	return rooms[0], nil
}
