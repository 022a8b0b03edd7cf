// Package practice makes problems with fresh numbers. Each is a short lesson, so the engine marks it and then plays it.
package practice

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/sim/chance"
)

// Topic is a skill, and the kinds of problem that exercise it.
type Topic struct {
	Name, Title, About string
	kinds              []kind
}

// kind drafts a problem. The draft is thrown away unless the claims of its last step hold.
type kind func(*dice) draft

// draft is a step for each answer, and the whole problem as paper shows it.
type draft struct {
	steps []lessons.Step
	paper lessons.Step
}

func single(step lessons.Step) draft { return draft{[]lessons.Step{step}, step} }

// Topics lists the topics in the order of the course.
var Topics = []Topic{
	{
		"subgradient", "Subgradients", "Slopes on a piece, at a corner, and in two dimensions",
		[]kind{slopesAtACorner, slopeOnAPiece, gradientOfARow},
	},
	{
		"projection", "Projection", "The nearest point of an interval, a box or a disc",
		[]kind{ontoDisc, ontoBox, stepOnDisc, ontoInterval},
	},
	{"ftl", "Follow-the-Leader", "Its next moves, on lines and on bowls", []kind{leaderOnLines, leaderOnBowls}},
	{
		"ogd", "OGD by hand", "A table of rounds with projection, ending in the regret",
		[]kind{roundsOnDistances, roundsOnLines, roundsOnBowls, roundsInABox},
	},
	{"bound", "The bound", "D, G, η and D·G·√T for a stated game", []kind{boundOnDisc, boundOnBox, boundOnInterval}},
	{
		"proof", "The proof", "Order its lines, complete one, give a reason, find the false one",
		[]kind{orderTheLines, findTheFalseLine, completeALine, nameTheReason},
	},
	{
		"guarantee", "Guarantees", "Which one applies, or which assumption fails",
		[]kind{whichGuarantee, whichAssumption},
	},
	{"sgd", "SGD", "The rounds that an error needs, and the error that they buy", []kind{roundsForError, errorForRounds}},
	{
		"family", "OGD's family", "One update of each learner of lessons 14 to 22; not in the mix",
		[]kind{ontoDiamond, doublingStep, nextBet, optimisticMove, replyInAGame, newtonStep, perceptronUpdate, armsEstimate},
	},
}

// Mixed is the topics that a mix draws on: those of the main course.
var Mixed = Topics[:len(Topics)-1]

// Missed stands in for a topic: it is the course's questions that a student got wrong.
const Missed = "missed"

// Names lists the topics' names.
func Names() (names []string) {
	for _, topic := range Topics {
		names = append(names, topic.Name)
	}
	return names
}

// Find returns the topic of a name.
func Find(name string) (*Topic, error) {
	at := slices.Index(Names(), strings.ToLower(name))
	if at < 0 {
		return nil, fmt.Errorf("no topic is named %.40q%s; the topics are %s",
			name, scenarios.Suggest(name, Names()), strings.Join(Names(), ", "))
	}
	return &Topics[at], nil
}

// Problem is a lesson with a step for each answer. Its Source is the name of its topic.
type Problem struct {
	*lessons.Lesson
	Paper *lessons.Lesson // one step, which states it all
}

// Sheet is an endless list of problems, fixed by its seed.
type Sheet struct {
	Topic *Topic // nil for each in turn
	Seed  uint64
}

// Command returns the words after "ogdlab" that ask for the sheet, or for its topic alone.
func (s Sheet) Command(withSeed bool) []string {
	words := []string{"practice"}
	if s.Topic != nil {
		words = append(words, s.Topic.Name)
	}
	if withSeed {
		words = append(words, "--seed", fmt.Sprint(s.Seed))
	}
	return words
}

// mostDrafts is far more than any kind needs.
const mostDrafts = 500

// Problem makes the n-th problem, from 0. A topic's kinds take turns.
func (s Sheet) Problem(ctx context.Context, h host.Host, n int) (*Problem, error) {
	topic, turn := s.Topic, n
	if topic == nil {
		topic, turn = &Mixed[n%len(Mixed)], n/len(Mixed)
	}
	seed := chance.New(s.Seed).Fork(uint64(slices.Index(Names(), topic.Name)))
	first := int(seed.Bits(0) % uint64(len(topic.kinds)))
	draw, source := topic.kinds[(first+turn)%len(topic.kinds)], seed.Fork(uint64(turn)+1)
	var fault error
	for attempt := range uint64(mostDrafts) {
		d := draw(&dice{source: source.Fork(attempt + 1), steady: source.Fork(0)})
		p := &Problem{lessons.New(h, topic.Title, d.steps...), lessons.New(h, topic.Title, d.paper)}
		p.Source = topic.Name
		fault = p.Holds(ctx, len(d.steps)-1)
		if fault == nil {
			fault = p.sortOptions(ctx)
		}
		if fault == nil || ctx.Err() != nil {
			return p, ctx.Err()
		}
	}
	return nil, errors.Join(fmt.Errorf("no problem on %s could be made", topic.Name), fault)
}

// sortOptions refuses a draft in which a slip could pass for the answer. It also drops the
// reply to the right choice: a draft gives one to each, since the engine picks which is right.
func (p *Problem) sortOptions(ctx context.Context) error {
	s, err := p.Slide(ctx, 0)
	if err != nil {
		return err
	}
	if choices := p.Steps[0].Choices; choices != nil {
		choices[s.Right].Say = ""
		return nil
	}
	for _, option := range s.Options {
		if s.Match(option.Value) == s.Right && !floats.EqualApprox(option.Value, s.Options[s.Right].Value, 1e-9) {
			return errors.New("a slip is too near the answer")
		}
	}
	return nil
}

// owedWeight is how many extra chances each unanswered miss gives a topic.
const owedWeight = 3

// Choose draws a topic, with more weight on those that were missed. luck is from 0 to 1.
// It passes over the last topic, unless that was missed.
func Choose(tallies map[string]lessons.Tally, last *Topic, luck float64) *Topic {
	var hat []*Topic
	for i := range Mixed {
		topic := &Mixed[i]
		owed := min(max(tallies[topic.Name].Owed, 0), lessons.MostOwed)
		if topic != last || owed > 0 {
			hat = append(hat, slices.Repeat([]*Topic{topic}, 1+owedWeight*owed)...)
		}
	}
	return hat[int(luck*float64(len(hat)))]
}
