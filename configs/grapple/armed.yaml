# Weapons and two more levels of skill, all our own.
weapons:
  knife:
    reach: 0
    basic: {blood: 5}
    standard: {blood: 12}
    enhanced: {blood: 23, tears: 2}
    catastrophic: {blood: 45, tears: 5}
  club:
    reach: 1
    basic: {tears: 3}
    standard: {blood: 2, tears: 7}
    enhanced: {blood: 5, tears: 13}
  staff:
    reach: 2
    basic: {sweat: 1, tears: 1}
    standard: {sweat: 3, tears: 3}
    enhanced: {sweat: 6, tears: 7}
skills:
  brawler: {like: low, face_up: 2, pain_rate: 2}
  veteran: {like: high, buy_in: 0, sleeper_rate: 5}
drawn:
  skills: [low, mid, high, expert, brawler, veteran]
  items: [none, knife, club, staff]
