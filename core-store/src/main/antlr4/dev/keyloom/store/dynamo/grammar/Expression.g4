// DynamoDB's condition, update and projection expressions.
grammar Expression;

options { caseInsensitive = true; }

conditionExpression  : disjunction EOF ;
updateExpression     : section+ EOF ;
projectionExpression : path (',' path)* EOF ;

disjunction : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation    : NOT negation | '(' disjunction ')' | test ;
test        : operand (RELATION operand | '=' operand | BETWEEN operand AND operand | IN '(' operand (',' operand)* ')')
            | call
            ;

section    : SET assignment (',' assignment)*
           | REMOVE path (',' path)*
           | (ADD | DELETE) amount (',' amount)*
           ;
assignment : path '=' sum ;
sum        : operand (SIGN operand)? | '(' sum ')' ;
amount     : path VALUE_PLACEHOLDER ;

operand : call | path | VALUE_PLACEHOLDER | '(' operand ')' ;
call    : NAME '(' operand (',' operand)* ')' ;
path    : name step* ;
step    : '.' name | '[' INDEX ']' ;
name    : NAME | NAME_PLACEHOLDER ;

ADD     : 'add' ;
AND     : 'and' ;
BETWEEN : 'between' ;
DELETE  : 'delete' ;
IN      : 'in' ;
NOT     : 'not' ;
OR      : 'or' ;
REMOVE  : 'remove' ;
SET     : 'set' ;

RELATION          : '<>' | '<' | '<=' | '>' | '>=' ;
SIGN              : [+-] ;
INDEX             : [0-9]+ ;
NAME              : [a-z] [a-z0-9_]* ;
NAME_PLACEHOLDER  : '#' [a-z0-9_]+ ;
VALUE_PLACEHOLDER : ':' [a-z0-9_]+ ;
SPACE             : [ \t\r\n]+ -> skip ;

// Lets the parser report a stray character as the service does.
STRAY : . ;
