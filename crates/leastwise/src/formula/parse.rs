//! From tokens to a tree, by recursive descent, with R's order of operations.

use super::token::{Token, tokens};
use super::{Expression, Form, Function, MAX_LENGTH, MAX_NESTING, Mistake, Operator};
use Operator::*;
use std::ops::Range;

type Parsed<T = Expression> = Result<T, Mistake>;

/// From the loosest to the tightest. A leading minus comes next, and then powers.
const RANKS: [&[Operator]; 4] = [
    &[Below, AtMost, Equal, Unequal, AtLeast, Above],
    &[Plus, Minus],
    &[Times, Over],
    &[Colon],
];

/// The two sides of `left ~ right`.
pub(super) fn formula(text: &str) -> Parsed<(Expression, Expression)> {
    let mut parser = Parser::new(text)?;
    if parser.next() == &Token::Mark('~') {
        return Err(parser.mistake("name the target before the ~, as in y ~ x"));
    }
    let left = parser.chain(0)?;
    parser.close(
        Token::Mark('~'),
        "write ~ between the target and the terms, as in y ~ x",
    )?;
    let right = parser.chain(0)?;
    parser.end()?;
    Ok((left, right))
}

pub(super) fn expression(text: &str) -> Parsed {
    let mut parser = Parser::new(text)?;
    let expression = parser.chain(0)?;
    parser.end()?;
    Ok(expression)
}

struct Parser {
    tokens: Vec<(Token, Range<usize>)>,
    at: usize,
    depth: usize,
}

impl Parser {
    fn new(text: &str) -> Parsed<Self> {
        if text.len() > MAX_LENGTH {
            let message = format!(
                "a formula may have {MAX_LENGTH} bytes; write . for all the other columns"
            );
            return Err(Mistake::at(&(0..0), message));
        }
        Ok(Self { tokens: tokens(text)?, at: 0, depth: 0 })
    }

    fn next(&self) -> &Token {
        &self.tokens[self.at].0
    }

    fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake::at(&self.tokens[self.at].1, message)
    }

    /// Passes the next token if it is this one.
    fn take(&mut self, token: Token) -> bool {
        let is_next = *self.next() == token;
        self.at += usize::from(is_next && token != Token::End);
        is_next
    }

    /// Passes the token that must follow a complete expression.
    fn close(&mut self, token: Token, advice: &str) -> Parsed<()> {
        if self.take(token) {
            return Ok(());
        }
        Err(self.mistake(match self.next() {
            Token::Name(_) | Token::Number(_) | Token::Mark('(' | '.') => {
                "a sign such as + is missing here; put a name that holds spaces or brackets in \
                 backticks"
            }
            _ => advice,
        }))
    }

    fn end(&mut self) -> Parsed<()> {
        let advice = match self.next() {
            Token::Mark(')') => "this bracket was never opened; remove it",
            Token::Mark('~') => "a formula has only one ~; write + between terms",
            _ => "write + between terms",
        };
        self.close(Token::End, advice)
    }

    /// What has been read since token `first`.
    fn since(&self, first: usize, form: Form) -> Expression {
        Expression {
            form,
            place: self.tokens[first].1.start..self.tokens[self.at - 1].1.end,
        }
    }

    fn chain(&mut self, rank: usize) -> Parsed {
        let Some(operators) = RANKS.get(rank) else { return self.signed() };
        let start = self.at;
        let (first, mut rest) = (self.chain(rank + 1)?, Vec::new());
        while let Some(&sign) =
            operators.iter().find(|&&sign| self.take(Token::Operator(sign)))
        {
            rest.push((sign, self.chain(rank + 1)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.since(start, Form::Chain(first.into(), rest))
        })
    }

    /// Every path of recursion passes through here, so this is where depth is counted.
    fn signed(&mut self) -> Parsed {
        if self.depth > MAX_NESTING {
            let message =
                format!("this is nested more than {MAX_NESTING} deep; simplify it");
            return Err(self.mistake(message));
        }
        self.depth += 1;
        let start = self.at;
        let expression = if self.take(Token::Operator(Minus)) {
            let inner = self.signed()?;
            self.since(start, Form::Negative(inner.into()))
        } else {
            self.power()?
        };
        self.depth -= 1;
        Ok(expression)
    }

    fn power(&mut self) -> Parsed {
        let (start, base) = (self.at, self.operand()?);
        if !self.take(Token::Operator(Power)) {
            return Ok(base);
        }
        let exponent = self.signed()?;
        Ok(self.since(start, Form::Chain(base.into(), vec![(Power, exponent)])))
    }

    fn operand(&mut self) -> Parsed {
        let (start, token) = (self.at, self.next().clone());
        self.at += usize::from(token != Token::End);
        let form = match token {
            Token::Number(value) => Form::Number(value),
            Token::Text(level) => Form::Level(level),
            Token::Mark('.') => Form::Others,
            Token::Name(name) if self.take(Token::Mark('(')) => {
                self.call(&name, start)?
            }
            Token::Name(name) => Form::Column(name),
            Token::Mark('(') => {
                let inner = self.chain(0)?;
                self.close(Token::Mark(')'), "a bracket is still open; write ) here")?;
                Form::Brackets(inner.into())
            }
            _ => {
                let message = "something is missing here; write the name of a column";
                return Err(Mistake::at(&self.tokens[start].1, message));
            }
        };
        Ok(self.since(start, form))
    }

    /// The rest of a call, whose name is token `start`.
    fn call(&mut self, name: &str, start: usize) -> Parsed<Form> {
        let Some(&(_, function)) = Function::NAMES.iter().find(|pair| pair.0 == name)
        else {
            return Err(Mistake::at(&self.tokens[start].1, no_such_function(name)));
        };
        let (label, usage) = match function {
            Function::Poly => ("degree", "poly(x, 3)".into()),
            Function::NaturalSpline | Function::BSpline => {
                ("df", format!("{name}(x, 5)"))
            }
            Function::Factor => {
                ("ref", format!("{name}(x) or {name}(x, \"baseline\")"))
            }
            _ => ("", format!("{name}(x)")),
        };
        let (argument, mut setting) = (self.chain(0)?, None);
        if !label.is_empty() && self.take(Token::Mark(',')) {
            self.skip(&[Token::Name(label.into()), Token::Mark('=')]);
            setting = Some(self.signed()?.into());
        }
        if function == Function::Poly {
            // R needs this in order to give the powers that are always given here.
            let [raw, yes] = ["raw", "TRUE"].map(|word| Token::Name(word.into()));
            self.skip(&[Token::Mark(','), raw, Token::Mark('='), yes]);
        }
        let advice = format!("this should be written as in {usage}");
        if function.makes_columns() && setting.is_none() {
            return Err(self.mistake(advice));
        }
        self.close(Token::Mark(')'), &advice)?;
        Ok(Form::Call(function, argument.into(), setting))
    }

    /// Passes these tokens if they all come next.
    fn skip(&mut self, tokens: &[Token]) {
        if self.tokens[self.at..]
            .iter()
            .map(|pair| &pair.0)
            .take(tokens.len())
            .eq(tokens)
        {
            self.at += tokens.len();
        }
    }
}

fn no_such_function(name: &str) -> String {
    let names = Function::NAMES.map(|pair| pair.0);
    // Other languages write `ln` or `np.log`.
    let last =
        name.rsplit('.').next().unwrap_or(name).to_lowercase().replace("ln", "log");
    let distance =
        |known: &&str| strsim::damerau_levenshtein(&known.to_lowercase(), &last);
    match names
        .into_iter()
        .min_by_key(distance)
        .filter(|it| 2 * distance(it) < it.len())
    {
        Some(nearest) => {
            format!("there is no such function; did you mean {nearest}()?")
        }
        None => format!(
            "there is no such function; put a name that holds brackets in backticks, or use one \
             of {}",
            names.join(", ")
        ),
    }
}
