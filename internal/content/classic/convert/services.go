package convert

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
)

// Services has the vnums of the records that give each service, which a classic server lists in its code.
type Services struct {
	// Guilds, PostOffices and Inns are monsters.
	Guilds      []int `toml:"guilds"`
	PostOffices []int `toml:"post_offices"`
	Inns        []int `toml:"inns"`
	// Banks and Boards are objects.
	Banks  []int `toml:"banks"`
	Boards []int `toml:"boards"`
	// PetShops are rooms.
	PetShops []int `toml:"pet_shops"`
}

// circleServices are those of the stock world of Circle's whole family, and tbaServices those that tbaMUD adds.
var (
	circleServices = Services{
		Guilds:      []int{3020, 3021, 3022, 3023},
		PostOffices: []int{1201, 3010},
		Inns:        []int{1200, 3005, 3095},
		Banks:       []int{3034, 3036},
		Boards:      []int{3096, 3097, 3098, 3099},
		PetShops:    []int{3031},
	}
	tbaServices = Services{
		Guilds: []int{
			120, 121, 122, 123, 2556, 2559, 2562, 2564, 2800, 5400, 5401, 5402, 5403, 11518, 25720, 25721, 25722, 25723, 25726, 25732,
			27572, 27573, 27574, 27575, 27721, 29204, 29227, 31601, 31603, 31605, 31607, 31609, 31611, 31639, 31641,
		},
		PostOffices: []int{110, 10412, 10719, 25710, 27164, 30128, 31510},
		Inns:        []int{5404, 27713, 27730},
		Banks:       []int{115, 334, 336, 3907, 10640, 10751, 25758},
		Boards:      []int{1226, 1227, 1228},
		PetShops:    []int{10738, 23281, 25722, 27155, 27616, 31523},
	}
)

// A record at a stock number is taken for the stock record only if its names have one of these in them.
var (
	postWords  = []string{"post", "mail"}
	innWords   = []string{"recept", "cryo", "inn"}
	bankWords  = []string{"atm", "bank", "teller", "card"}
	boardWords = []string{"board"}
	petWords   = []string{"pet", "aviary"}
)

// Missing describes each vnum that no record in the files has.
func (s Services) Missing(parts []*diku.Part) (causes []string) {
	check := func(what string, vnums []int, has func(*diku.Part, int) bool) {
		for _, vnum := range vnums {
			if !slices.ContainsFunc(parts, func(part *diku.Part) bool { return has(part, vnum) }) {
				causes = append(causes, fmt.Sprintf("there is no %s %d to give a service", what, vnum))
			}
		}
	}
	check("monster", slices.Concat(s.Guilds, s.PostOffices, s.Inns), func(part *diku.Part, vnum int) bool {
		return slices.ContainsFunc(part.Monsters, func(m diku.Monster) bool { return m.Vnum == vnum })
	})
	check("object", slices.Concat(s.Banks, s.Boards), func(part *diku.Part, vnum int) bool {
		return slices.ContainsFunc(part.Objects, func(o diku.Object) bool { return o.Vnum == vnum })
	})
	check("room", s.PetShops, func(part *diku.Part, vnum int) bool {
		return slices.ContainsFunc(part.Rooms, func(r diku.Room) bool { return r.Vnum == vnum })
	})
	return causes
}

// A server is a record that may give a service.
type server interface {
	comparable
	// identity returns the record's form, and all that it is called.
	identity() (diku.Form, string)
}

func (m *monster) identity() (diku.Form, string) { return m.Form, m.Keywords + " " + m.Name }
func (o *object) identity() (diku.Form, string)  { return o.Form, o.Keywords + " " + o.Name }
func (r *room) identity() (diku.Form, string)    { return r.Form, r.Name }

// serversOf returns the records that give one service: those that the host has named, and the stock ones. With no words, any record
// of the right form counts as the stock one.
func serversOf[T server](get func(vnum int) T, named, circle, tba []int, words []string) (found []T) {
	var none T
	for _, vnum := range slices.Concat(named, circle, tba) {
		record := get(vnum)
		if record == none {
			continue
		}
		form, names := record.identity()
		isCalled := func(word string) bool { return strings.Contains(strings.ToLower(names), word) }
		hasStockForm := form == diku.TBA || form == diku.Circle && slices.Contains(circle, vnum)
		if slices.Contains(named, vnum) || hasStockForm && (words == nil || slices.ContainsFunc(words, isCalled)) {
			found = append(found, record)
		}
	}
	return found
}

// markGuilds must come before the monsters are made, since giving lessons is one of their traits.
func (b *builder) markGuilds(named Services) {
	for i := range b.monsters.all {
		m := &b.monsters.all[i]
		m.isGuild = m.Form >= diku.Merc && m.Flags.Has(mercTeaches)
	}
	for _, m := range serversOf(b.monsters.get, named.Guilds, circleServices.Guilds, tbaServices.Guilds, nil) {
		m.isGuild = true
	}
}

func (b *builder) addServices(named Services) {
	for _, m := range serversOf(b.monsters.get, named.PostOffices, circleServices.PostOffices, tbaServices.PostOffices, postWords) {
		m.made.Post = true
	}
	for _, m := range serversOf(b.monsters.get, named.Inns, circleServices.Inns, tbaServices.Inns, innWords) {
		m.made.Inn = true
	}
	for _, o := range serversOf(b.objects.get, named.Banks, circleServices.Banks, tbaServices.Banks, bankWords) {
		o.made.Bank = true
	}
	for _, o := range serversOf(b.objects.get, named.Boards, circleServices.Boards, tbaServices.Boards, boardWords) {
		makeBoard(o.made)
	}
	for _, r := range serversOf(b.rooms.get, named.PetShops, circleServices.PetShops, tbaServices.PetShops, petWords) {
		b.makePetShop(r)
	}
	for i := range b.rooms.all {
		if r := &b.rooms.all[i]; r.Form >= diku.Merc && r.Flags.Has(mercPetShop) {
			b.makePetShop(r)
		}
	}
}

// makeBoard drops an item's descriptions, which a classic server shows only if the board is broken.
func makeBoard(item *content.Item) {
	item.Board = true
	item.Description = ""
	item.Details = slices.DeleteFunc(item.Details, func(d content.Detail) bool { return strings.Contains(d.Keywords, "board") })
}

// makePetShop sells the monsters of the room with the next vnum. ROM's code makes one exception.
func (b *builder) makePetShop(r *room) {
	const romShop, romPets = 9621, 9706
	pets := b.rooms.get(r.Vnum + 1)
	if b.isROM && r.Vnum == romShop {
		pets = b.rooms.get(romPets)
	}
	if pets != nil {
		r.made.PetShop = pets.made.ID
	}
}
