package lessons

import "maps"

// Tally is how a student has done in one topic of practice.
type Tally struct {
	Right  int `json:"right"`
	Missed int `json:"missed"`
	// Owed rises with each miss, up to MostOwed, and falls with each problem done rightly.
	Owed int `json:"owed"`
}

// MostOwed is how many right answers it can take to make up for a topic's misses.
const MostOwed = 3

// result is one problem done.
type result struct {
	topic string
	right bool
}

// Practised records one problem.
func (p *Progress) Practised(topic string, right bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.results = append(p.results, result{topic, right})
	p.unsaved = true
}

// Tallies returns the record of practice, by topic.
func (p *Progress) Tallies() map[string]Tally {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.tallies()
}

// tallies adds this program's results to the file's, so that two programs lose none of each other's.
func (p *Progress) tallies() map[string]Tally {
	all := map[string]Tally{}
	maps.Copy(all, p.known.Practice)
	for _, r := range p.results {
		tally := all[r.topic]
		if r.right {
			tally.Right++
			tally.Owed = max(tally.Owed-1, 0)
		} else {
			tally.Missed++
			tally.Owed = min(tally.Owed+1, MostOwed)
		}
		all[r.topic] = tally
	}
	return all
}
