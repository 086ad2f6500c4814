openapi: 3.1.0
info:
  title: N-Queens service
  version: 0.2.0
  summary: Lists, counts, completes and checks N-Queens boards.
  description: |
    Rows and columns count from 0, and row 0 is the top. The algebraic square `a1` is the bottom left. A board is written as rows (`[".Q..","...Q","Q...","..Q."]`) or as the column of each row's queen (`[1,3,0,2]`).

    An error is RFC 9457 problem JSON with a stable `code`. Only a request that is not valid HTTP, or whose URL or headers are too long, gets a bare 400, 414 or 431. The caps on `n` and `limit` are settings, and `/limits` shows them. Each route refuses any parameter that it does not know, except `_`, which clients add to defeat caches. A failure after a body has begun resets the connection.

    The schemas of bodies give one canonical form, and the service reads many more. A seed may be up to 2^64 - 1, but keep it below 2^63 for typed clients, and below 2^53 for JavaScript, which also rounds counts from n = 26.
servers:
- url: /
security: []
tags:
- name: Solutions
  description: All solutions of a board or a position.
- name: Positions
  description: One board at a time, for games and puzzles.
- name: Teaching
  description: The textbook searches, step by step.
- name: Service
  description: Limits, health and metrics.
paths:
  /solutions/{n}:
    get:
      tags:
      - Solutions
      operationId: listSolutions
      summary: List solutions
      description: Solutions in lexicographic order of their columns, streamed. `algorithm=swap` has its own order. Above `max_list_n`, `limit` or `sample` is required. With a position in the body, POST the same body to `next`.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: limit
        in: query
        description: List at most this many solutions. It may be up to `max_limit`.
        schema:
          type: integer
          format: int64
          minimum: 1
      - name: offset
        in: query
        description: Skip this many solutions. Past the end, the page is empty.
        schema:
          type: integer
          default: 0
          minimum: 0
          format: int64
      - name: after
        in: query
        description: Start after this solution, given as columns such as `1,3,0,2`. `offset` then counts from there. The classic algorithms do not take it.
        schema:
          type: string
      - name: unique
        in: query
        description: List only the first board of each class of solutions that are rotations or reflections of each other. It can't be combined with a position or a classic algorithm.
        schema:
          type: boolean
          default: false
      - name: board
        in: query
        description: Write each board as a string for each row, or as the column of each row's queen.
        schema:
          default: rows
          type: string
          enum:
          - rows
          - columns
      - name: format
        in: query
        description: '`ndjson` has one board on each line. `text` draws the boards with a blank line between them, or with `board=columns` has one board on each line. It overrides `Accept`.'
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
      - name: algorithm
        in: query
        description: '`auto` is the fast solver, and the others are textbook searches that take no position. Their n is capped by `max_classic_n`.'
        schema:
          default: auto
          type: string
          enum:
          - auto
          - scan
          - mask
          - swap
      - name: sample
        in: query
        description: Pick this many different solutions at random, each with the same chance, or all of them if there are fewer. It may be up to `max_limit`. It can't be combined with `limit`, `offset`, `after`, `unique` or a classic algorithm.
        schema:
          type: integer
          format: int64
          minimum: 1
      - name: seed
        in: query
        description: The same seed gives the same sample on every CPU, and a longer sample begins with the shorter one. By default a random seed below 2^53 is chosen.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: queens
        in: query
        description: Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
        schema:
          type: string
      - name: columns
        in: query
        description: The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
        schema:
          type: string
      - name: blocked
        in: query
        description: Squares where no queen may go, written like `queens`.
        schema:
          type: string
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      responses:
        '200':
          $ref: '#/components/responses/Solutions'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
    post:
      tags:
      - Solutions
      operationId: listSolutionsPosition
      summary: The same, with the position in the body
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: limit
        in: query
        description: List at most this many solutions. It may be up to `max_limit`.
        schema:
          type: integer
          format: int64
          minimum: 1
      - name: offset
        in: query
        description: Skip this many solutions. Past the end, the page is empty.
        schema:
          type: integer
          default: 0
          minimum: 0
          format: int64
      - name: after
        in: query
        description: Start after this solution, given as columns such as `1,3,0,2`. `offset` then counts from there. The classic algorithms do not take it.
        schema:
          type: string
      - name: unique
        in: query
        description: List only the first board of each class of solutions that are rotations or reflections of each other. It can't be combined with a position or a classic algorithm.
        schema:
          type: boolean
          default: false
      - name: board
        in: query
        description: Write each board as a string for each row, or as the column of each row's queen.
        schema:
          default: rows
          type: string
          enum:
          - rows
          - columns
      - name: format
        in: query
        description: '`ndjson` has one board on each line. `text` draws the boards with a blank line between them, or with `board=columns` has one board on each line. It overrides `Accept`.'
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
      - name: algorithm
        in: query
        description: '`auto` is the fast solver, and the others are textbook searches that take no position. Their n is capped by `max_classic_n`.'
        schema:
          default: auto
          type: string
          enum:
          - auto
          - scan
          - mask
          - swap
      - name: sample
        in: query
        description: Pick this many different solutions at random, each with the same chance, or all of them if there are fewer. It may be up to `max_limit`. It can't be combined with `limit`, `offset`, `after`, `unique` or a classic algorithm.
        schema:
          type: integer
          format: int64
          minimum: 1
      - name: seed
        in: query
        description: The same seed gives the same sample on every CPU, and a longer sample begins with the shorter one. By default a random seed below 2^53 is chosen.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      requestBody:
        $ref: '#/components/requestBodies/Position'
      responses:
        '200':
          $ref: '#/components/responses/Solutions'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /count/{n}:
    get:
      tags:
      - Solutions
      operationId: countSolutions
      summary: Count solutions
      description: 'With `Accept: text/event-stream` the answer is a `progress` event at least once a second, then one `result` or one `problem` event.'
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: unique
        in: query
        description: Count solutions that differ only by rotation or reflection as one. It can't be combined with a position or a classic algorithm.
        schema:
          type: boolean
          default: false
      - name: algorithm
        in: query
        description: '`auto` is the fast solver, and the others are textbook searches that take no position. Their n is capped by `max_classic_n`.'
        schema:
          default: auto
          type: string
          enum:
          - auto
          - scan
          - mask
          - swap
      - name: queens
        in: query
        description: Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
        schema:
          type: string
      - name: columns
        in: query
        description: The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
        schema:
          type: string
      - name: blocked
        in: query
        description: Squares where no queen may go, written like `queens`.
        schema:
          type: string
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      responses:
        '200':
          $ref: '#/components/responses/Count'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
    post:
      tags:
      - Solutions
      operationId: countSolutionsPosition
      summary: The same, with the position in the body
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: unique
        in: query
        description: Count solutions that differ only by rotation or reflection as one. It can't be combined with a position or a classic algorithm.
        schema:
          type: boolean
          default: false
      - name: algorithm
        in: query
        description: '`auto` is the fast solver, and the others are textbook searches that take no position. Their n is capped by `max_classic_n`.'
        schema:
          default: auto
          type: string
          enum:
          - auto
          - scan
          - mask
          - swap
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      requestBody:
        $ref: '#/components/requestBodies/Position'
      responses:
        '200':
          $ref: '#/components/responses/Count'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /solve/{n}:
    get:
      tags:
      - Positions
      operationId: solve
      summary: Find one solution
      description: 'Solves an empty board or completes a position, for n up to `max_solve_n`. `solvable: false` is always proved, and a search that runs out of time gets a 504. As text, the answer is a drawing, or above n = 1,000 a list of columns.'
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: seed
        in: query
        description: Different seeds give different solutions, and the same seed gives the same one on every CPU. Some solutions are far likelier than others; for equal chances, use `sample` on `/solutions`.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: queens
        in: query
        description: Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
        schema:
          type: string
      - name: columns
        in: query
        description: The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
        schema:
          type: string
      - name: blocked
        in: query
        description: Squares where no queen may go, written like `queens`.
        schema:
          type: string
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      responses:
        '200':
          $ref: '#/components/responses/Solved'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
    post:
      tags:
      - Positions
      operationId: solvePosition
      summary: The same, with the position in the body
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: seed
        in: query
        description: Different seeds give different solutions, and the same seed gives the same one on every CPU. Some solutions are far likelier than others; for equal chances, use `sample` on `/solutions`.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      requestBody:
        $ref: '#/components/requestBodies/Position'
      responses:
        '200':
          $ref: '#/components/responses/Solved'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /check/{n}:
    get:
      tags:
      - Positions
      operationId: check
      summary: Judge a position
      description: Finds the queens that attack each other or stand on blocked squares, for n up to `max_solve_n`.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: echo
        in: query
        description: Also list the `queens` and `blocked` squares that were read, whatever their notation.
        schema:
          type: boolean
          default: false
      - name: fit
        in: query
        description: If the body was written for a size other than n, judge it at that size and give the size as `n` in the answer. This works for boards up to 32×32.
        schema:
          type: boolean
          default: false
      - name: queens
        in: query
        description: Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
        schema:
          type: string
      - name: columns
        in: query
        description: The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
        schema:
          type: string
      - name: blocked
        in: query
        description: Squares where no queen may go, written like `queens`.
        schema:
          type: string
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      responses:
        '200':
          $ref: '#/components/responses/Checked'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
    post:
      tags:
      - Positions
      operationId: checkPosition
      summary: The same, with the position in the body
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: echo
        in: query
        description: Also list the `queens` and `blocked` squares that were read, whatever their notation.
        schema:
          type: boolean
          default: false
      - name: fit
        in: query
        description: If the body was written for a size other than n, judge it at that size and give the size as `n` in the answer. This works for boards up to 32×32.
        schema:
          type: boolean
          default: false
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      requestBody:
        $ref: '#/components/requestBodies/Position'
      responses:
        '200':
          $ref: '#/components/responses/Checked'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /hints/{n}:
    get:
      tags:
      - Positions
      operationId: hints
      summary: Count completions by square
      description: How many completions the position has, and how many of them use each square.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: queens
        in: query
        description: Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
        schema:
          type: string
      - name: columns
        in: query
        description: The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
        schema:
          type: string
      - name: blocked
        in: query
        description: Squares where no queen may go, written like `queens`.
        schema:
          type: string
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      responses:
        '200':
          $ref: '#/components/responses/Hints'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
    post:
      tags:
      - Positions
      operationId: hintsPosition
      summary: The same, with the position in the body
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      requestBody:
        $ref: '#/components/requestBodies/Position'
      responses:
        '200':
          $ref: '#/components/responses/Hints'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /advice/{n}:
    get:
      tags:
      - Positions
      operationId: advice
      summary: Advise on the next move
      description: Names a queen to place, a square to rule out, or a queen to take back. Following the advice always ends at `solved` or `unsolvable`, and takes back as few queens as possible.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: queens
        in: query
        description: Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
        schema:
          type: string
      - name: columns
        in: query
        description: The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
        schema:
          type: string
      - name: blocked
        in: query
        description: Squares where no queen may go, written like `queens`.
        schema:
          type: string
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      responses:
        '200':
          $ref: '#/components/responses/Advice'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
    post:
      tags:
      - Positions
      operationId: advicePosition
      summary: The same, with the position in the body
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      requestBody:
        $ref: '#/components/requestBodies/Position'
      responses:
        '200':
          $ref: '#/components/responses/Advice'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /picture/{n}:
    get:
      tags:
      - Positions
      operationId: picture
      summary: Draw a position as SVG
      description: A self-contained image, up to `max_picture_n`. Blocked squares are crossed out, a line joins queens that attack each other, and a queen in conflict is ringed. Its `<title>` and `<desc>` say the same to screen readers.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: labels
        in: query
        description: 'Add coordinates: as in chess up to n = 26, and above that rows and columns from 0.'
        schema:
          type: boolean
          default: false
      - name: queens
        in: query
        description: Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
        schema:
          type: string
      - name: columns
        in: query
        description: The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
        schema:
          type: string
      - name: blocked
        in: query
        description: Squares where no queen may go, written like `queens`.
        schema:
          type: string
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      responses:
        '200':
          $ref: '#/components/responses/Picture'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
    post:
      tags:
      - Positions
      operationId: picturePosition
      summary: The same, with the position in the body
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: labels
        in: query
        description: 'Add coordinates: as in chess up to n = 26, and above that rows and columns from 0.'
        schema:
          type: boolean
          default: false
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      requestBody:
        $ref: '#/components/requestBodies/Position'
      responses:
        '200':
          $ref: '#/components/responses/Picture'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /puzzle/{n}:
    get:
      tags:
      - Positions
      operationId: puzzle
      summary: Make a puzzle
      description: A position with exactly one completion. n = 2 and n = 3 get a 422 `unsolvable`. If the search finds no puzzle of the kind asked for, it gives up with a 422 `too_few`.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: seed
        in: query
        description: The same seed gives the same answer on every CPU. By default a random seed below 2^53 is chosen.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: difficulty
        in: query
        description: An `easy` puzzle needs only forced moves, a `medium` one also needs squares to be ruled out, and a `hard` one needs trial and error.
        schema:
          type: string
          enum:
          - easy
          - medium
          - hard
      - name: givens
        in: query
        description: Give exactly this many queens, from 0 to n - 1. By default, no given queen could be left out without allowing a second solution.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      responses:
        '200':
          $ref: '#/components/responses/Puzzle'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /puzzles/{n}:
    get:
      tags:
      - Positions
      operationId: puzzles
      summary: Make different puzzles
      description: Puzzles that are built on solutions drawn with equal chances. For the same seed, a longer list begins with the shorter one, so `offset=d&limit=1` can serve as the puzzle of day d, and never repeats. A list ends when a fixed effort finds no new puzzle. If it ends too soon, the answer is 422 `too_few`, with the number `found`.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: seed
        in: query
        description: The same seed gives the same answer on every CPU. By default a random seed below 2^53 is chosen.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: difficulty
        in: query
        description: An `easy` puzzle needs only forced moves, a `medium` one also needs squares to be ruled out, and a `hard` one needs trial and error.
        schema:
          type: string
          enum:
          - easy
          - medium
          - hard
      - name: givens
        in: query
        description: Give exactly this many queens, from 0 to n - 1. By default, no given queen could be left out without allowing a second solution.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: limit
        in: query
        description: How many puzzles to give, by default 10. It may be up to `max_limit`.
        schema:
          type: integer
          format: int64
          minimum: 1
      - name: offset
        in: query
        description: Skip this many puzzles. That takes as long as making them, unless the service still has them from an earlier request. It may be up to `max_limit`.
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      - name: format
        in: query
        description: '`ndjson` is a puzzle a line. Overrides `Accept`.'
        schema:
          type: string
          enum:
          - json
          - ndjson
      responses:
        '200':
          $ref: '#/components/responses/Puzzles'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /grade/{n}:
    post:
      tags:
      - Positions
      operationId: grade
      summary: Judge answers against their puzzles
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: extract
        in: query
        description: What to judge when an `answer` string does not mark its answer. With `strict`, the whole string must be a board. With `marked`, the answer counts as unreadable. With `last`, the last board in the string is judged, even if the words around it reject that board.
        schema:
          default: strict
          type: string
          enum:
          - last
          - marked
          - strict
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      requestBody:
        $ref: '#/components/requestBodies/Submissions'
      responses:
        '200':
          $ref: '#/components/responses/Verdicts'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
      description: A wrong or unreadable answer gets a verdict, and is never an error. An unreadable `puzzle` or broken JSON gets a 400 that names the object. `base` and `cells` apply to both puzzles and answers.
  /compare/{n}:
    post:
      tags:
      - Teaching
      operationId: compare
      summary: Find the wrong, repeated and missing boards in a program's output
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: unique
        in: query
        description: Expect one board from each class of solutions that are rotations or reflections of each other. Any member of a class will do.
        schema:
          type: boolean
          default: false
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      requestBody:
        $ref: '#/components/requestBodies/Boards'
      responses:
        '200':
          $ref: '#/components/responses/Compared'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
      description: 'Compares a program''s whole output with the solutions, in any order. n may be up to `max_list_n`, and the output must fit in `max_body`: by default, that is n = 12 for drawings and n = 13 for lists of columns. The notation, `base` and `cells` are found from the output itself. A wrong board is reported in the answer. Data that is not a board in that notation gets a 400, and so does output that was cut short.'
  /trace/{n}:
    get:
      tags:
      - Teaching
      operationId: trace
      summary: Replay a classic search
      description: Lists every step of a textbook backtracking search, so that it can be animated. For every `place` step there is a later `remove`.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: algorithm
        in: query
        description: The classic algorithm to replay.
        schema:
          default: scan
          type: string
          enum:
          - scan
          - mask
          - swap
      - name: offset
        in: query
        description: Skip this many steps. Past the end, the page is empty.
        schema:
          type: integer
          default: 0
          minimum: 0
          format: int64
      - name: limit
        in: query
        description: List at most this many steps, by default 10,000. `max_limit` caps both the value and the default.
        schema:
          type: integer
          format: int64
          minimum: 1
      - name: format
        in: query
        description: '`ndjson` has one step on each line. It overrides `Accept`.'
        schema:
          type: string
          enum:
          - json
          - ndjson
      responses:
        '200':
          $ref: '#/components/responses/Trace'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /repair/{n}:
    get:
      tags:
      - Teaching
      operationId: repair
      summary: Run a local search
      description: Every row has one queen, and each move slides a queen along its row. The search starts from the position, whose empty rows are filled at random from the seed. n may be up to 1,000.
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: algorithm
        in: query
        description: '`min-conflicts` moves a random queen in conflict to the least attacked square of its row. `hill-climbing` makes the best of all moves. `annealing` tries a random move, and accepts a worse board with a chance that falls with the temperature.'
        schema:
          default: min-conflicts
          type: string
          enum:
          - min-conflicts
          - hill-climbing
          - annealing
      - name: sideways
        in: query
        description: For hill climbing, how many moves in a row may leave the number of conflicts unchanged.
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      - name: restarts
        in: query
        description: How many times a run that is stuck or at its `limit` starts again from a random board. A run still ends after 100,000 steps in all, or after `limit` steps if that is more.
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      - name: temperature
        in: query
        description: For annealing, the temperature at the start. The default is 0.5 up to n = 8, and 0.5 × √(8/n) above that.
        schema:
          type: number
          format: double
          minimum: 0
      - name: cooling
        in: query
        description: For annealing, the factor by which the temperature is multiplied after each try. The default is 0.9999 up to n = 8, and 1 - 0.0001 × (8/n)² above that.
        schema:
          type: number
          format: double
          maximum: 1
          minimum: 0
      - name: limit
        in: query
        description: The most moves tried from each start, by default 10,000. For annealing above n = 8 the default is 10,000 × (n/8)². `max_limit` caps the value and the default of 10,000, but not annealing's larger default.
        schema:
          type: integer
          format: int64
          minimum: 1
      - name: runs
        in: query
        description: How many runs to make and summarise. Only the first run's steps are listed. It may be up to `max_limit`.
        schema:
          type: integer
          format: int64
          default: 1
          minimum: 1
      - name: neighbours
        in: query
        description: Add a table of the number of conflicts after each possible first move, for n up to 100.
        schema:
          type: boolean
          default: false
      - name: seed
        in: query
        description: The same seed gives the same runs on every CPU. By default a random seed below 2^53 is chosen.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: queens
        in: query
        description: Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
        schema:
          type: string
      - name: columns
        in: query
        description: The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
        schema:
          type: string
      - name: blocked
        in: query
        description: Squares where no queen may go, written like `queens`.
        schema:
          type: string
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      responses:
        '200':
          $ref: '#/components/responses/Repaired'
        '304':
          $ref: '#/components/responses/NotModified'
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
    post:
      tags:
      - Teaching
      operationId: repairPosition
      summary: The same, with the position in the body
      parameters:
      - name: 'n'
        in: path
        required: true
        description: The size of the board. n = 2 and n = 3 are valid, and have no solutions.
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 8
      - name: algorithm
        in: query
        description: '`min-conflicts` moves a random queen in conflict to the least attacked square of its row. `hill-climbing` makes the best of all moves. `annealing` tries a random move, and accepts a worse board with a chance that falls with the temperature.'
        schema:
          default: min-conflicts
          type: string
          enum:
          - min-conflicts
          - hill-climbing
          - annealing
      - name: sideways
        in: query
        description: For hill climbing, how many moves in a row may leave the number of conflicts unchanged.
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      - name: restarts
        in: query
        description: How many times a run that is stuck or at its `limit` starts again from a random board. A run still ends after 100,000 steps in all, or after `limit` steps if that is more.
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      - name: temperature
        in: query
        description: For annealing, the temperature at the start. The default is 0.5 up to n = 8, and 0.5 × √(8/n) above that.
        schema:
          type: number
          format: double
          minimum: 0
      - name: cooling
        in: query
        description: For annealing, the factor by which the temperature is multiplied after each try. The default is 0.9999 up to n = 8, and 1 - 0.0001 × (8/n)² above that.
        schema:
          type: number
          format: double
          maximum: 1
          minimum: 0
      - name: limit
        in: query
        description: The most moves tried from each start, by default 10,000. For annealing above n = 8 the default is 10,000 × (n/8)². `max_limit` caps the value and the default of 10,000, but not annealing's larger default.
        schema:
          type: integer
          format: int64
          minimum: 1
      - name: runs
        in: query
        description: How many runs to make and summarise. Only the first run's steps are listed. It may be up to `max_limit`.
        schema:
          type: integer
          format: int64
          default: 1
          minimum: 1
      - name: neighbours
        in: query
        description: Add a table of the number of conflicts after each possible first move, for n up to 100.
        schema:
          type: boolean
          default: false
      - name: seed
        in: query
        description: The same seed gives the same runs on every CPU. By default a random seed below 2^53 is chosen.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: givens
        in: query
        description: Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice` never takes them back. They may be sent together with a body.
        schema:
          type: string
      - name: base
        in: query
        description: Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0, unless there are n queens that use every number from 1 to n.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: cells
        in: query
        description: A drawing's characters for a queen, an empty square and, if there is a third, a blocked one, such as `*.` or `Q.*`.
        schema:
          type: string
      - name: format
        in: query
        description: '`text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.'
        schema:
          default: json
          type: string
          enum:
          - json
          - text
      requestBody:
        $ref: '#/components/requestBodies/Position'
      responses:
        '200':
          $ref: '#/components/responses/Repaired'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/SlowBody'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Compressed'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
        '504':
          $ref: '#/components/responses/TimedOut'
  /limits:
    get:
      tags:
      - Service
      operationId: limits
      summary: The caps in force
      responses:
        '200':
          $ref: '#/components/responses/Limits'
        '400':
          $ref: '#/components/responses/BadRequest'
  /healthz:
    get:
      tags:
      - Service
      operationId: health
      summary: Whether the process is alive
      responses:
        '200':
          description: It is alive.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
        '400':
          $ref: '#/components/responses/BadRequest'
  /readyz:
    get:
      tags:
      - Service
      operationId: ready
      summary: Whether to send it requests
      responses:
        '200':
          description: It is not shutting down.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
        '400':
          $ref: '#/components/responses/BadRequest'
        '503':
          $ref: '#/components/responses/Overloaded'
  /metrics:
    get:
      tags:
      - Service
      operationId: metrics
      summary: Metrics for Prometheus
      responses:
        '200':
          description: OpenMetrics, or the text format 0.0.4 if `Accept` prefers `text/plain`.
          content:
            application/openmetrics-text:
              schema:
                type: string
                format: binary
            text/plain:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
  /openapi.json:
    get:
      tags:
      - Service
      operationId: openapiJson
      summary: This document as JSON
      responses:
        '200':
          description: The document.
          content:
            application/json:
              schema:
                type: object
        '400':
          $ref: '#/components/responses/BadRequest'
  /openapi.yaml:
    get:
      tags:
      - Service
      operationId: openapiYaml
      summary: This document as YAML
      responses:
        '200':
          description: The document.
          content:
            application/yaml:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
components:
  requestBodies:
    Boards:
      required: true
      description: 'Many boards, all printed alike: LeetCode''s nested array, printed lists, drawings in any two characters, or a list of columns or squares on each line. If there are no solutions, send `[]` or `0`.'
      content:
        application/json:
          schema:
            type: array
            items:
              type: array
              items:
                type: string
          example:
          - - Q.......
            - '....Q...'
            - '.......Q'
            - '.....Q..'
            - ..Q.....
            - '......Q.'
            - .Q......
            - '...Q....'
        text/plain:
          schema:
            type: string
          example: |
            0 4 7 5 2 6 1 3
            0 5 7 2 6 3 1 4
    Position:
      required: true
      description: A position as JSON, a drawing, a list of columns or squares, or a FEN, told apart by content and not by `Content-Type`. In JSON a square may also be `"b4"`. In a drawing a queen is `Q`, `q`, `1`, `♛` or `♕`, an empty square `.`, `_`, `-` or `0`, and a blocked one `X` or `x`, unless `cells` says otherwise. Titles, frames and labels may surround it. A text is refused if it could be read in two ways, or has words that could change its meaning.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Position'
          example:
            queens:
            - - 4
              - 1
            - - 3
              - 3
        text/plain:
          schema:
            type: string
          example: |
            ........
            ........
            ........
            ...Q....
            .Q......
            ........
            ........
            ........
    Submissions:
      required: true
      description: 'One array of objects, or objects in a row such as NDJSON. `puzzle` and `answer` are each a position as a JSON value, or a string in any notation. Of an `answer` string, thinking is dropped and one board is judged: the last `<answer>` element, or else what the last `\boxed{}`, "final answer", "answer is" or "answer:" introduces, or else what `extract` says. Without `puzzle`, the object''s own `queens`, `givens`, `board` and `blocked` are the puzzle. With none of those, a field other than `id`, `n` and `answer` is refused, unless `puzzle` is null.'
      content:
        application/json:
          schema:
            type: array
            items:
              $ref: '#/components/schemas/Submission'
          example:
          - id: 7
            puzzle:
              queens:
              - - 4
                - 1
              - - 3
                - 3
            answer: '[4,0,7,3,1,6,2,5]'
  responses:
    Solutions:
      description: A page of solutions.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Solutions'
          examples:
            example:
              summary: GET /solutions/4
              value:
                'n': 4
                solutions:
                - - .Q..
                  - '...Q'
                  - Q...
                  - ..Q.
                - - ..Q.
                  - Q...
                  - '...Q'
                  - .Q..
                count: 2
                next: null
        application/x-ndjson:
          schema:
            type: string
        text/plain:
          schema:
            type: string
      headers:
        Link:
          description: In `ndjson` and `text`, the next page as `<url>; rel="next"`, if any.
          schema:
            type: string
    Count:
      description: The count.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Count'
          examples:
            example:
              summary: GET /count/8
              value:
                'n': 8
                count: 92
        text/event-stream:
          schema:
            type: string
          example: |
            event: progress
            data: {"done":0,"total":10000}

            event: result
            data: {"n":8,"count":92}
    Solved:
      description: A solution, or the verdict that there is none.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Solved'
          examples:
            example:
              summary: GET /solve/4
              value:
                'n': 4
                solvable: true
                columns:
                - 1
                - 3
                - 0
                - 2
                board:
                - .Q..
                - '...Q'
                - Q...
                - ..Q.
        text/plain:
          schema:
            type: string
    Checked:
      description: The verdict.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Checked'
          examples:
            example:
              summary: GET /check/4?queens=0:0,1:1
              value:
                'n': 4
                valid: false
                solved: false
                conflict_count: 1
                conflicts:
                - reason: diagonal
                  queens:
                  - - 0
                    - 0
                  - - 1
                    - 1
                queen_count: 2
                blocked_count: 0
        text/plain:
          schema:
            type: string
    Hints:
      description: The completions by square.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Hints'
          examples:
            example:
              summary: GET /hints/4
              value:
                'n': 4
                count: 2
                squares:
                - - 0
                  - 1
                  - 1
                  - 0
                - - 1
                  - 0
                  - 0
                  - 1
                - - 1
                  - 0
                  - 0
                  - 1
                - - 0
                  - 1
                  - 1
                  - 0
        text/plain:
          schema:
            type: string
    Advice:
      description: The move.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Advice'
          examples:
            example:
              summary: GET /advice/4?givens=0:1
              value:
                'n': 4
                action: place
                reason: only_square_in_row
                square:
                - 1
                - 3
                detail: 'Place a queen at row 1, column 3: its row has no other open square.'
        text/plain:
          schema:
            type: string
    Picture:
      description: The picture.
      content:
        image/svg+xml:
          schema:
            type: string
            format: binary
          examples:
            example:
              summary: GET /picture/4?queens=b4
              value: |
                <svg xmlns="http://www.w3.org/2000/svg" role="img" width="230" height="230" viewBox="-6 -6 412 412">
                <title>4×4 board with 1 queen</title>
                <desc>Rows and columns count from 0 at the top left. 1 queen: row 0, column 1. No blocked squares. No conflicts.</desc>
                <rect x="-6" y="-6" width="412" height="412" rx="6" fill="#30364f"/>
                <rect width="400" height="400" fill="#f3f4fb"/>
                <path stroke="#ccd1ea" stroke-width="100" stroke-dasharray="100" d="M100 50H400M0 150H400M100 250H400M0 350H400"/>
                <defs>
                <path id="crown" d="M29 69 17 35 34 53 33 25 44 50 50 20 56 50 67 25 66 53 83 35 71 69Q50 64 29 69ZM17 28a5 5 0 1 1-.1 0ZM33 18a5 5 0 1 1-.1 0ZM50 13a5 5 0 1 1-.1 0ZM67 18a5 5 0 1 1-.1 0ZM83 28a5 5 0 1 1-.1 0ZM29 73Q50 68 71 73L75 82Q76 86 71 86H29Q24 86 25 82Z"/>
                <use id="queen" href="#crown" fill="#1b1e33"/>
                <g id="queen-in-conflict"><circle cx="50" cy="50" r="44" fill="#ffe9ec" stroke="#c81e3a" stroke-width="5"/><use href="#crown" transform="translate(12 10)scale(.76)" fill="#c81e3a"/></g>
                <g id="blocked" stroke-linecap="round"><rect width="100" height="100" fill="#30364f" opacity=".55"/><path d="M33 33 67 67M67 33 33 67" stroke="#fff" stroke-width="8"/></g>
                </defs>
                <use href="#queen" x="100" y="0"/>
                </svg>
    Puzzle:
      description: A puzzle and its solution.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Puzzle'
          examples:
            example:
              summary: GET /puzzle/4?seed=7
              value:
                'n': 4
                seed: 7
                queens:
                - - 0
                  - 1
                board:
                - .Q..
                - '....'
                - '....'
                - '....'
                solution:
                - 1
                - 3
                - 0
                - 2
                difficulty: easy
        text/plain:
          schema:
            type: string
    Puzzles:
      description: The puzzles and their solutions.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Puzzles'
          examples:
            example:
              summary: GET /puzzles/4?seed=7&limit=2
              value:
                'n': 4
                seed: 7
                puzzles:
                - queens:
                  - - 0
                    - 2
                  board:
                  - ..Q.
                  - '....'
                  - '....'
                  - '....'
                  solution:
                  - 2
                  - 0
                  - 3
                  - 1
                  difficulty: easy
                - queens:
                  - - 1
                    - 3
                  board:
                  - '....'
                  - '...Q'
                  - '....'
                  - '....'
                  solution:
                  - 1
                  - 3
                  - 0
                  - 2
                  difficulty: easy
                count: 2
        application/x-ndjson:
          schema:
            type: string
    Verdicts:
      description: 'A `Verdict` for each object, in order: in JSON if the body is an array, and otherwise one on each line, whatever `Accept` says. As text, the score: how many answers, how many are correct, and how many have each reason.'
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Verdicts'
        application/x-ndjson:
          schema:
            type: string
        text/plain:
          schema:
            type: string
    Compared:
      description: The findings.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Compared'
        text/plain:
          schema:
            type: string
    Trace:
      description: A page of steps.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Trace'
          examples:
            example:
              summary: GET /trace/4?limit=2
              value:
                'n': 4
                algorithm: scan
                before:
                  tried: 0
                  placed: 0
                  solutions: 0
                steps:
                - op: place
                  row: 0
                  column: 0
                - op: reject
                  row: 1
                  column: 0
                count: 2
                next: /trace/4?limit=2&offset=2
        application/x-ndjson:
          schema:
            type: string
      headers:
        Link:
          description: In `ndjson` and `text`, the next page as `<url>; rel="next"`, if any.
          schema:
            type: string
    Repaired:
      description: The first run, and a summary of all.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Repaired'
          examples:
            example:
              summary: GET /repair/4?columns=1,3,0,0&algorithm=hill-climbing&seed=1
              value:
                'n': 4
                algorithm: hill-climbing
                seed: 1
                start:
                - 1
                - 3
                - 0
                - 0
                start_conflicts: 1
                steps:
                - op: move
                  row: 3
                  column: 2
                  conflicts: 0
                columns:
                - 1
                - 3
                - 0
                - 2
                conflicts: 0
                solved: true
                runs:
                  count: 1
                  solved: 1
                  mean_moves_solved: 1.0
                  mean_moves_failed: null
        text/plain:
          schema:
            type: string
    Limits:
      description: The caps.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Limits'
          examples:
            example:
              summary: GET /limits
              value:
                version: 0.2.0
                max_n: 18
                max_list_n: 14
                max_limit: 100000
                max_classic_n: 12
                max_solve_n: 1000000
                max_picture_n: 100
                max_body: 8388608
                max_jobs: 256
                timeout_seconds: 30.0
    NotModified:
      description: The copy named by `If-None-Match` is current.
    BadRequest:
      description: '`invalid_parameter` or `invalid_position`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            example:
              summary: GET /count/0
              value:
                title: Bad Request
                status: 400
                detail: n must be a whole number from 1 to 18, not `0`
                code: invalid_parameter
                parameter: 'n'
    SlowBody:
      description: '`body_too_slow`: the body stalled, or took longer than the timeout.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooLarge:
      description: '`body_too_large`: the body is over `max_body`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Compressed:
      description: '`unsupported_encoding`: the body must be sent uncompressed.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unprocessable:
      description: '`limit_exceeded`, or for puzzles `unsolvable` or `too_few`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            example:
              summary: GET /count/19
              value:
                title: Unprocessable Entity
                status: 422
                detail: n must be from 1 to 18, not `19`; the setting --max-n (NQUEENS_MAX_N) raises the limit
                code: limit_exceeded
                parameter: 'n'
                max: 18
    Internal:
      description: '`internal`: a fault in the service.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Overloaded:
      description: '`overloaded`: the service is at capacity or shutting down.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: Seconds until the work that is queued will be done.
          schema:
            type: integer
            format: int64
    TimedOut:
      description: '`timed_out`: the request is within the caps but too costly. It may come well before the timeout.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    Action:
      type: string
      description: What a player can do.
      enum:
      - none
      - remove
      - place
      - rule_out
    Advice:
      type: object
      description: One next move.
      required:
      - 'n'
      - action
      - reason
      - detail
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        action:
          $ref: '#/components/schemas/Action'
          description: What the player should do.
        reason:
          $ref: '#/components/schemas/Reason'
          description: Why that is the next move.
        square:
          $ref: '#/components/schemas/Square'
          description: The square that the move is about. It is left out if there is nothing to do.
        line:
          type: integer
          format: int32
          description: |-
            For a square that is ruled out, the row or column that a queen there would leave with no
            open square.
          minimum: 0
        detail:
          type: string
          description: The move and its reason, as a sentence for a player.
    Algorithm:
      type: string
      description: A textbook search.
      enum:
      - scan
      - mask
      - swap
    Checked:
      type: object
      description: The verdict on a position.
      required:
      - 'n'
      - valid
      - solved
      - conflict_count
      - conflicts
      - queen_count
      - blocked_count
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        valid:
          type: boolean
          description: There are no conflicts.
        solved:
          type: boolean
          description: The position is valid and has n queens.
        conflict_count:
          type: integer
          format: int64
          description: How many conflicts there are in all.
          minimum: 0
        conflicts:
          type: array
          items:
            $ref: '#/components/schemas/Conflict'
          description: The first 1,000 conflicts, in the reading order of their queens.
          maxItems: 1000
        queen_count:
          type: integer
          description: How many queens were read.
          minimum: 0
          format: int64
        blocked_count:
          type: integer
          description: How many blocked squares were read.
          minimum: 0
          format: int64
        queens:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: The queens that were read, in reading order, if they were asked for.
        blocked:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: The blocked squares that were read, if they were asked for.
    Compared:
      type: object
      description: What is wrong with a list. The first ten findings of each kind are listed.
      required:
      - 'n'
      - correct
      - count
      - expected
      - invalid_count
      - duplicate_count
      - missing_count
      - invalid
      - duplicates
      - missing
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        correct:
          type: boolean
          description: The list has every solution once, and nothing else.
        count:
          type: integer
          format: int64
          description: How many boards the list has.
          minimum: 0
        expected:
          type: integer
          description: How many solutions there are.
          minimum: 0
          format: int64
        invalid_count:
          type: integer
          format: int64
          description: How many of its boards are not solutions.
          minimum: 0
        duplicate_count:
          type: integer
          format: int64
          description: How many of its solutions repeat an earlier one.
          minimum: 0
        missing_count:
          type: integer
          description: How many solutions it lacks.
          minimum: 0
          format: int64
        invalid:
          type: array
          items:
            $ref: '#/components/schemas/InvalidBoard'
          description: The first boards that are not solutions, in the order of the list.
        duplicates:
          type: array
          items:
            $ref: '#/components/schemas/Duplicate'
          description: The first repeated solutions, in the order of the list.
        missing:
          type: array
          items:
            type: array
            items:
              type: string
          description: The first missing solutions in lexicographic order, each as a string for each row.
        base:
          type: integer
          format: int32
          description: What the list's numbers count from, if its boards are written in numbers.
          maximum: 1
          minimum: 0
        cells:
          type: string
          description: |-
            The characters for a queen and an empty square, if the boards are drawn in just two.
            Otherwise it repeats any `cells` that were given.
    Conflict:
      type: object
      required:
      - queens
      - reason
      properties:
        queens:
          type: array
          items:
            $ref: '#/components/schemas/Square'
        reason:
          type: string
          description: '`row`: Two queens share a row. `column`: Two queens share a column. `diagonal`: Two queens share a diagonal. `blocked`: A queen stands on a blocked square.'
          enum:
          - row
          - column
          - diagonal
          - blocked
      description: One reason why a position is not valid.
    Count:
      type: object
      description: The number of solutions.
      required:
      - 'n'
      - count
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        count:
          type: integer
          description: How many there are.
          minimum: 0
          format: int64
        tried:
          type: integer
          format: int64
          description: Squares that a classic algorithm tried.
          minimum: 0
        placed:
          type: integer
          format: int64
          description: Queens that it placed.
          minimum: 0
    Difficulty:
      type: string
      description: What it takes to finish a puzzle.
      enum:
      - easy
      - medium
      - hard
    Duplicate:
      type: object
      description: A solution that repeats an earlier one, or with `unique` is a rotation or reflection of it.
      required:
      - index
      - line
      - first
      - board
      properties:
        index:
          type: integer
          format: int64
          description: Its place in the list, from 0.
          minimum: 0
        line:
          type: integer
          format: int64
          description: The line on which it starts, from 1.
          minimum: 0
        first:
          type: integer
          format: int64
          description: The index of the board that it repeats.
          minimum: 0
        board:
          type: array
          items:
            type: string
          description: A string for each row.
    Hints:
      type: object
      description: The completions of a position, by square.
      required:
      - 'n'
      - count
      - squares
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        count:
          type: integer
          format: int64
          description: How many completions there are. With 0, the position is a dead end.
          minimum: 0
        squares:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int64
              minimum: 0
          description: By row and column, how many completions have a queen there.
    InvalidBoard:
      type: object
      description: A board that is no solution.
      required:
      - index
      - line
      - detail
      properties:
        index:
          type: integer
          format: int64
          description: Its place in the list, from 0.
          minimum: 0
        line:
          type: integer
          format: int64
          description: The line on which it starts, from 1.
          minimum: 0
        detail:
          type: string
          description: What is wrong with it.
        board:
          type: array
          items:
            type: string
          description: A string for each row, if it can be drawn.
    Limits:
      type: object
      description: The caps in force.
      required:
      - version
      - max_n
      - max_list_n
      - max_limit
      - max_classic_n
      - max_solve_n
      - max_picture_n
      - max_body
      - max_jobs
      - timeout_seconds
      properties:
        version:
          type: string
          description: The version of the service.
        max_n:
          type: integer
          description: Largest n for /solutions, /count, /hints, /advice, /puzzle and /puzzles.
          minimum: 0
          format: int64
        max_list_n:
          type: integer
          description: Largest n listed without `limit`, and for /compare.
          minimum: 0
          format: int64
        max_limit:
          type: integer
          description: Largest `limit`, `sample` or `runs`.
          minimum: 0
          format: int64
        max_classic_n:
          type: integer
          description: Largest n for the classic algorithms and /trace.
          minimum: 0
          format: int64
        max_solve_n:
          type: integer
          description: Largest n for /solve, /check and /grade.
          minimum: 0
          format: int64
        max_picture_n:
          type: integer
          description: Largest n for /picture.
          minimum: 0
          format: int64
        max_body:
          type: integer
          description: Largest request body, in bytes.
          minimum: 0
          format: int64
        max_jobs:
          type: integer
          description: How many long requests are admitted at once.
          minimum: 0
          format: int64
        timeout_seconds:
          type: number
          format: double
          description: How long a request may wait and compute.
    ListedPuzzle:
      type: object
      description: A puzzle and its solution.
      required:
      - queens
      - board
      - solution
      - difficulty
      properties:
        queens:
          type: array
          items:
            $ref: '#/components/schemas/Square'
        board:
          type: array
          items:
            type: string
        solution:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        difficulty:
          $ref: '#/components/schemas/Difficulty'
    LocalSearch:
      type: string
      description: A way to choose the next move. Ties are broken at random.
      enum:
      - min-conflicts
      - hill-climbing
      - annealing
    Position:
      type: object
      description: '`queens`, `board` and `columns` must name the same queens. A solved board from `/solve`, or a puzzle, can be sent back as it is.'
      properties:
        queens:
          type:
          - array
          - 'null'
          description: Queens already placed.
          items:
            $ref: '#/components/schemas/Square'
        blocked:
          type:
          - array
          - 'null'
          description: Squares where no queen may go.
          items:
            $ref: '#/components/schemas/Square'
        givens:
          type:
          - array
          - 'null'
          description: More queens, which /advice never takes back.
          items:
            $ref: '#/components/schemas/Square'
        board:
          type:
          - array
          - 'null'
          description: A string for each row.
          items:
            type: string
        columns:
          type:
          - array
          - 'null'
          description: The column of each row's queen, or null for an empty row.
          items:
            type:
            - integer
            - 'null'
            format: int32
            minimum: 0
    Problem:
      type: object
      description: An error, as RFC 9457 problem JSON.
      required:
      - title
      - status
      - detail
      - code
      properties:
        title:
          type: string
        status:
          type: integer
          format: int32
          minimum: 0
        detail:
          type: string
          description: The cause, and what would help.
        code:
          type: string
          description: The kind of error, as a stable word for programs to match on.
          enum:
          - invalid_parameter
          - invalid_position
          - not_found
          - method_not_allowed
          - body_too_slow
          - body_too_large
          - unsupported_encoding
          - limit_exceeded
          - unsolvable
          - too_few
          - internal
          - overloaded
          - timed_out
        parameter:
          type: string
          description: The parameter at fault.
        max:
          type: integer
          description: The cap that was exceeded.
          minimum: 0
          format: int64
        found:
          type: integer
          description: How many puzzles were found, if there were fewer than were asked for.
          minimum: 0
          format: int64
        line:
          type: integer
          format: int64
          description: The line of the body that can't be read, counted from 1.
          minimum: 0
    Puzzle:
      type: object
      description: A puzzle and its solution.
      required:
      - 'n'
      - seed
      - queens
      - board
      - solution
      - difficulty
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        seed:
          type: integer
          format: int64
          description: The seed that gives this puzzle again.
          minimum: 0
        queens:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: The queens given, in reading order.
        board:
          type: array
          items:
            type: string
          description: The same, as a string for each row.
        solution:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The completion, as the column of each row's queen.
        difficulty:
          $ref: '#/components/schemas/Difficulty'
          description: What it takes to find the completion.
    Puzzles:
      type: object
      description: Different puzzles.
      required:
      - 'n'
      - seed
      - puzzles
      - count
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        seed:
          type: integer
          format: int64
          description: The seed that gives this list again.
          minimum: 0
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/ListedPuzzle'
          description: The puzzles, with their solutions.
        count:
          type: integer
          description: How many there are.
          minimum: 0
          format: int64
    Reason:
      type: string
      description: The reason for a move. The first that applies is given.
      enum:
      - solved
      - unsolvable
      - conflict
      - dead_end
      - only_square_in_row
      - only_square_in_column
      - empties_row
      - empties_column
      - search
    RepairStep:
      type: object
      required:
      - conflicts
      - op
      properties:
        row:
          type: integer
          format: int32
          minimum: 0
        column:
          type: integer
          format: int32
          minimum: 0
        conflicts:
          type: integer
          format: int32
          minimum: 0
        op:
          type: string
          description: '`move`: A row''s queen goes to another column. `restart`: All queens are put down again at random.'
          enum:
          - move
          - restart
        columns:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
      description: One step of a local search, with the conflicts after it.
    Repaired:
      type: object
      description: The first run of a local search, and a summary of all.
      required:
      - 'n'
      - algorithm
      - seed
      - start
      - start_conflicts
      - steps
      - columns
      - conflicts
      - solved
      - runs
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        algorithm:
          $ref: '#/components/schemas/LocalSearch'
          description: The search that was run.
        seed:
          type: integer
          format: int64
          description: The seed that gives these runs again.
          minimum: 0
        start:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The column of each row's queen at the start.
        start_conflicts:
          type: integer
          format: int32
          description: |-
            How many pairs of queens share a column or a diagonal at the start, even with another queen
            between them.
          minimum: 0
        neighbours:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: |-
            By row and column, the number of conflicts after moving that row's queen there, if it was
            asked for. A queen's own square has the number at the start.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/RepairStep'
          description: The moves that were made, and the restarts.
        columns:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The column of each row's queen at the end.
        conflicts:
          type: integer
          format: int32
          description: The conflicts at the end.
          minimum: 0
        solved:
          type: boolean
          description: There are no conflicts at the end.
        stop:
          $ref: '#/components/schemas/Stop'
          description: Why the run ended. It is left out if the board is solved.
        runs:
          $ref: '#/components/schemas/RunSummary'
          description: A summary of all the runs, including the first.
    RunSummary:
      type: object
      description: How the runs of a local search ended.
      required:
      - count
      - solved
      - mean_moves_solved
      - mean_moves_failed
      properties:
        count:
          type: integer
          description: How many runs were made.
          minimum: 0
          format: int64
        solved:
          type: integer
          description: How many found a solution.
          minimum: 0
          format: int64
        mean_moves_solved:
          type:
          - number
          - 'null'
          format: double
          description: The mean number of moves in the runs that found a solution.
        mean_moves_failed:
          type:
          - number
          - 'null'
          format: double
          description: The mean number of moves in the runs that failed.
    Size:
      type: integer
      format: int32
      minimum: 1
    Solutions:
      type: object
      required:
      - 'n'
      - solutions
      - count
      - next
      properties:
        'n':
          $ref: '#/components/schemas/Size'
        seed:
          type: integer
          format: int64
          description: The seed that gives this sample again. Only with `sample`.
          minimum: 0
        solutions:
          type: array
          items:
            type: array
            items: {}
          description: |-
            Each board has a string for each row, with `Q` for a queen, or with `board=columns` the
            column of each row's queen.
        count:
          type: integer
          format: int64
          description: The number of boards in this response.
          minimum: 0
        next:
          type:
          - string
          - 'null'
          description: The path and query of the following page, or null after the last.
    Solved:
      type: object
      description: A solution, or the verdict that there is none.
      required:
      - 'n'
      - solvable
      - columns
      - board
      properties:
        'n':
          $ref: '#/components/schemas/Size'
          description: The size of the board.
        solvable:
          type: boolean
          description: False only if it is proved that there is no completion.
        columns:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: The column of each row's queen.
        board:
          type:
          - array
          - 'null'
          items:
            type: string
          description: A string for each row, with `Q` for a queen. There is none above n = 1,000.
    Square:
      type: array
      items:
        type: integer
        format: int32
        minimum: 0
      description: A row and a column.
      maxItems: 2
      minItems: 2
    Status:
      type: object
      required:
      - status
      properties:
        status:
          type: string
          description: ''
          enum:
          - ok
          - ready
    Step:
      type: object
      required:
      - op
      properties:
        row:
          type: integer
          minimum: 0
          format: int64
        column:
          type: integer
          minimum: 0
          format: int64
        op:
          type: string
          description: '`place`: A queen is put on a square. `reject`: A square is tried and found to be attacked. `remove`: A queen is taken back. `solution`: Every row has its queen.'
          enum:
          - place
          - reject
          - remove
          - solution
        columns:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
      description: One move of a classic search.
    Stop:
      type: string
      description: Why a local search ended without a solution.
      enum:
      - local_minimum
      - plateau
      - frozen
      - limit
    Submission:
      type: object
      required:
      - answer
      properties:
        id:
          description: Anything. It is repeated in the verdict.
        'n':
          type: integer
          format: int32
          description: Overrides the n of the path.
          minimum: 1
        puzzle:
          $ref: '#/components/schemas/Position'
        answer:
          type: string
          description: A reply that holds a board in any notation.
    Tally:
      type: object
      description: What some steps add up to.
      required:
      - tried
      - placed
      - solutions
      properties:
        tried:
          type: integer
          format: int64
          description: The `place` and `reject` steps.
          minimum: 0
        placed:
          type: integer
          format: int64
          description: The `place` steps.
          minimum: 0
        solutions:
          type: integer
          format: int64
          description: The `solution` steps.
          minimum: 0
    Trace:
      type: object
      required:
      - 'n'
      - algorithm
      - before
      - steps
      - count
      - next
      properties:
        'n':
          $ref: '#/components/schemas/Size'
        algorithm:
          $ref: '#/components/schemas/Algorithm'
        before:
          $ref: '#/components/schemas/Tally'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
        count:
          type: integer
          format: int64
          description: The number of steps in this response.
          minimum: 0
        next:
          type:
          - string
          - 'null'
          description: The path and query of the following page, or null after the last.
    Verdict:
      type: object
      description: Whether an answer is right, and if not, why.
      required:
      - correct
      - reason
      - detail
      - given_count
      properties:
        id:
          description: The object's own `id`, if it had one.
        correct:
          type: boolean
          description: Any valid completion of the puzzle is correct.
        reason:
          type:
          - string
          - 'null'
          description: The first mistake that applies.
          enum:
          - unreadable
          - moved_given
          - conflict
          - incomplete
          - null
        detail:
          type: string
          description: The verdict in words.
        given_count:
          type: integer
          description: How many queens and blocked squares the puzzle had. With 0, any solution was correct.
          minimum: 0
          format: int64
    Verdicts:
      type: object
      description: The reply to an array.
      required:
      - verdicts
      properties:
        verdicts:
          type: array
          items:
            $ref: '#/components/schemas/Verdict'
