package cli

import (
	"errors"
	"fmt"

	"ogdlab/scenarios"
	"ogdlab/scenarios/homework"
	"ogdlab/sim/learner"
	"ogdlab/tui/cli/report"
)

// Check plays the program against a learner, on the scenarios that args names or else on varied games.
func (o *Options) Check(against string, args []string) error {
	spec, err := learner.Parse(against)
	switch {
	case o.program == "":
		return errors.New("name the program, as in `ogdlab check --program 'python3 mine.py' --against ogd`")
	case err != nil:
		return fmt.Errorf("--against: %w", err)
	case spec.Kind.Recorded || spec.Kind.Person:
		return fmt.Errorf("--against: %s only replays moves; name a learner such as ogd", spec.Kind.Name)
	case spec.Kind.Random:
		return fmt.Errorf("--against: %s draws at random, and no program can make the same draws", spec.Kind.Name)
	case o.learners != nil:
		return errors.New("--against names the learner here, in place of --learner")
	}
	games, err := o.games(spec, args)
	if err != nil {
		return err
	}
	var results []homework.Result
	passed := true
	for i := 0; i < len(games) && passed; i++ {
		result, err := homework.Check(o.command.Context(), games[i])
		if err != nil {
			return Failed(err)
		}
		results, passed = append(results, result), result.Passed()
	}
	write := report.Check
	if o.Format == "json" {
		write = report.CheckJSON
	}
	if err := write(o.command.Context(), o.command.OutOrStdout(), results); err != nil || passed {
		return Failed(err)
	}
	return Failed(fmt.Errorf("the program does not play as %s does", spec.Text))
}

func (o *Options) games(against learner.Spec, sources []string) (games []*scenarios.Scenario, err error) {
	if len(sources) == 0 {
		return o.variedGames(against)
	}
	o.learners = []string{against.Text}
	for _, source := range sources {
		s, err := o.open(source)
		if err != nil {
			return nil, err
		}
		games = append(games, s)
	}
	return games, nil
}

func (o *Options) variedGames(against learner.Spec) ([]*scenarios.Scenario, error) {
	edits, err := o.edits()
	if err != nil {
		return nil, err
	}
	asked := scenarios.File{Seed: new(1)}
	for _, edit := range edits {
		if edit.Key != "seed" || asked.Apply(edit) != nil || asked.Seed == nil {
			return nil, errors.New("of the flags that change a scenario, only --seed applies unless one is named")
		}
	}
	command, err := o.programCommand()
	if err != nil {
		return nil, err
	}
	return homework.Games(command, o.Host, against, uint64(*asked.Seed))
}
