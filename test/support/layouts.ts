// The same results, saved in each way that people save them.

const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join("\n");
const json = JSON.stringify;
const each = (list, make) => Object.fromEntries(list.flatMap(make));

const wide = ({ model, about, scores }) => ({ model, ...about, ...scores });
const long = ({ about, scores }) =>
  Object.entries(scores).map(([task, score]) => ({ task, score, ...about }));
const figures = ({ about, scores }) => Object.entries({ ...about, ...scores });
const tasksOf = (models) => Object.keys(models[0].scores);

/**
 * Each takes models such as `{ model, scores: { mmlu: 0.7 }, about: { split: "test" } }`, and gives the
 * files under `r`. `entry` has the options that read them, and `suffix` follows a task in its key.
 */
export const LAYOUTS = {
  "a wide table": { write: (models) => ({ "r/t.csv": csv(models.map(wide)) }) },
  "a long table": {
    write: (models) => ({
      "r/t.csv": csv(
        models.flatMap((own) => long(own).map((row) => ({ model: own.model, ...row }))),
      ),
    }),
  },
  "a melted table": {
    write: (models) => ({
      "r/t.csv": csv(
        models.flatMap((own) =>
          figures(own).map(([metric, value]) => ({ model: own.model, metric, value })),
        ),
      ),
    }),
  },
  "a transposed table": {
    write: (models) => ({
      "r/t.csv": csv(
        figures(models[0]).map(([metric]) => ({
          metric,
          ...each(models, (own) => [[own.model, wide(own)[metric]]]),
        })),
      ),
    }),
  },
  "records nested by task": {
    suffix: "/score",
    write: (models) => ({
      "r/t.json": json(
        models.map(({ model, about, scores }) => ({
          model,
          ...each(Object.entries(scores), ([task, score]) => [[task, { score, ...about }]]),
        })),
      ),
    }),
  },
  "a table for each task": {
    entry: ", path_names: '{test}'",
    suffix: "/score",
    write: (models) =>
      each(tasksOf(models), (task) => [
        [
          `r/${task}.csv`,
          csv(models.map(({ model, about, scores }) => ({ model, score: scores[task], ...about }))),
        ],
      ]),
  },
  "a record for each model": {
    write: (models) => each(models, (own) => [[`r/${own.model}.json`, json(wide(own))]]),
  },
  "a table for each model": {
    write: (models) => each(models, (own) => [[`r/${own.model}.csv`, csv(long(own))]]),
  },
  "a field beside each model's list": {
    write: (models) =>
      each(models, ({ model, about, scores }) => [
        [`r/${model}.json`, json({ model, ...about, results: long({ scores }) })],
      ]),
  },
  "a file for each model and task": {
    entry: ", path_names: '{model}/{test}'",
    suffix: "/score",
    write: (models) =>
      each(models, ({ model, about, scores }) =>
        Object.entries(scores).map(([task, score]) => [
          `r/${model}/${task}.json`,
          json({ score, ...about }),
        ]),
      ),
  },
};
