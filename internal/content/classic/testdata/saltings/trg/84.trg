#8490
The tide turns~
2 g 100
~
%echo% The water ~ slowly ~ rises.
#12
* is no record
~
$~
