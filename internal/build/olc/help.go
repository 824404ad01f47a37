package olc

// Guide is the only help that a new builder is expected to read. A test runs its examples.
const Guide = `build new NAME starts a realm, and stands you in its draft; build NAME goes back there. Players see none of it until you publish.
Rooms, where you stand:
  set name The Village Green
  describe Geese own the pond.
  set details pond Green, and deeper than it looks.
  dig north The Cellar                 (walk as usual, or goto ROOM; link WAY ROOM joins two)
Things are made once, and then placed anywhere:
  create item a brass key
  place brass key
  create item a steel sword
  set sword damage 7-12                (or: slot body, armor 10, use heal 20, light, fixed)
  set sword price 30
  dig east The Crypt
  door west gate key brass key
  create monster an ogre
  describe ogre: It fills the doorway.
  set ogre level 4                     (or: aggressive, wanders, boss)
  place ogre
  place sword on ogre                  (it drops that when slain)
People talk, trade and give quests:
  create person the reeve
  set reeve greeting Welcome, stranger.
  set reeve topics ogre It lives in the crypt.
  add reeve sells sword                (set reeve buys, to buy things too)
  goto green
  place reeve
  create quest The Ogre
  set quest giver reeve
  set quest offer Rid us of it!
  add quest stage slay ogre            (or: fetch ITEM, visit ROOM, talk PERSON, flag NAME; done in order)
  set quest reward coins 50
A riddle is answered with say, and opens a way or gives an item:
  dig down The Well
  goto green
  riddle What pulls the sea? moon opens down
Rules of your own (show keys value, effect, skill, calling or realm lists their keys):
  create value luck
  set luck max 10
  create skill pray
  set pray for everyone
  add pray outcomes change luck amount 1 tell You feel lucky.
  set money crowns                     (or: set clock, set slots ring 2, set advancement max_level 10)
undo takes back a change; there are also redo, rename and destroy. rooms lists the rooms.
show THING shows it, and show keys monster all that can be set.
test plays as a newcomer from where you stand, until test off. reset puts everything back.
check finds problems, and publish opens it to players.
See also help edit, help builders, help scripts and help triggers.`
